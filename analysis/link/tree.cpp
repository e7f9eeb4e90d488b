#include "analysis/link/tree.h"

#include "analysis/link/effects.h"
#include "analysis/link/field_facts.h"
#include "contracts/table.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>

namespace cutidy::analysis {

using contracts::Verb;
using ir::CallKind;
using ir::TypeKind;

namespace {

constexpr std::size_t anyArity = 1000;

/// Ranks several files' descriptions of one type by completeness. They can differ because Clang
/// declares an implicit destructor, or instantiates a call operator, only in a file that uses it.
auto fullness(const ir::Type &type) {
  return std::tuple(type.size, static_cast<bool>(type.destructor),
                    static_cast<bool>(type.callOperator));
}

/// Whether the call may change the current device, leaving aside what the callee's body does.
bool selectsDevice(const ir::CallTarget &call, const Callee &callee) {
  if (callee.contract != nullptr)
    return callee.contract->find(Verb::Select) != nullptr;
  if (callee.body != nullptr || call.kind == CallKind::Launch)
    return false;
  return call.kind != CallKind::Library || contracts::maySelectDevice(call.name.text());
}

bool mayGiveSharedMemory(const ir::CallTarget &call, const Callee &callee) {
  if (callee.contract == nullptr)
    return callee.body == nullptr &&
           (call.kind == CallKind::Direct ||
            (call.kind == CallKind::Library && contracts::maySelectDevice(call.name.text())));
  const contracts::Clause *allocation = callee.contract->find(Verb::Allocate);
  return callee.contract->find(Verb::Pin) != nullptr ||
         (allocation != nullptr && allocation->space != contracts::Space::Device &&
          allocation->space != contracts::Space::Heap);
}

std::vector<const Routine *> asConstant(llvm::ArrayRef<Routine *> routines) {
  return {routines.begin(), routines.end()};
}

} // namespace

Tree::Tree(std::vector<const ir::Unit *> units, llvm::ArrayRef<contracts::Contract> own,
           bool isPart)
    : units_(std::move(units)), ownContracts_(own), isPart_(isPart), programs_(units_) {
  std::size_t functions = 0;
  for (const ir::Unit *unit : units_)
    functions += unit->functions.size();
  routines_.reserve(functions);
  for (const ir::Unit *unit : units_) {
    addTypes(*unit);
    addRoutines(*unit);
  }
  for (const ir::Unit *unit : units_) {
    findUnseenMethods(*unit);
    defineVariables(*unit);
  }
  for (const ir::Unit *unit : units_)
    importVariables(*unit);
  for (Routine &routine : routines_) {
    const ir::Outline &outline = routine.function->outline;
    routine.effects = {.callsCuda = ownContract(routine.function->name) != nullptr ||
                                    routine.function->implements,
                       .allocates = outline.usesNew,
                       .loops = outline.hasLoop};
    routine.callees.reserve(outline.calls.size());
    for (const ir::CallTarget &call : outline.calls)
      linkCall(routine, call);
    for (const ir::Reference &reference : outline.references)
      linkReference(routine, reference);
    std::erase(routine.uses, nullptr);
  }
  spreadEffects(routines_);
}

void Tree::addTypes(const ir::Unit &unit) {
  for (const ir::Type &type : unit.types)
    if (const ir::Type *&known = types_[type.key];
        known == nullptr || fullness(*known) < fullness(type))
      known = &type;
}

void Tree::addRoutines(const ir::Unit &unit) {
  LinkedUnit &own = linked_[&unit];
  own.index = linked_.size() - 1;
  byFile_[unit.file] = &unit;
  own.byKey.reserve(unit.functions.size());
  own.rationed.insert_range(unit.rationed);
  for (const ir::Import &name : unit.imports)
    own.imports.insert(name.key);
  for (const ir::Function *function : unit.functions) {
    Routine &routine = routines_.emplace_back(Routine{.function = function, .unit = &unit});
    own.byKey[function->key] = &routine;
    if (function->subject && !function->library)
      bySubject_[function->subject].push_back(&routine);
    if (function->broken)
      sharers_.insert(scopeOf(unit));
    if (!function->owner)
      continue;
    methods_[function->owner].push_back(&routine);
    if (!function->internal)
      definitions_[function->key].push_back(&routine);
    for (const ir::Name overridden : function->overrides)
      overriders_[overridden].push_back(&routine);
  }
  own.routines = llvm::MutableArrayRef(routines_).take_back(unit.functions.size());
}

void Tree::findUnseenMethods(const ir::Unit &unit) {
  // In a whole program, a method that is neither defined nor called is only a stale declaration.
  const auto isUnseen = [&](ir::Name method) {
    return !definitions_.contains(method) && !linked(unit).byKey.contains(method) &&
           (programs_.isLibrary(scopeOf(unit)) || linked(unit).imports.contains(method));
  };
  for (const ir::Type &own : unit.types) {
    if (llvm::none_of(own.outOfLine, isUnseen))
      continue;
    llvm::SmallSetVector<ir::Name, 4> classes(llvm::from_range, std::array{own.key});
    for (std::size_t index = 0; index < classes.size(); ++index) {
      withUnseenMethods_[classes[index]].insert(scopeOf(unit));
      classes.insert_range(type(classes[index])->bases);
    }
  }
}

void Tree::defineVariables(const ir::Unit &unit) {
  for (const ir::Global &global : unit.globals) {
    if (!global.defined)
      continue;
    // Each file has its own copy of a header's `static` variable, which matters if it can change.
    const ir::Name home = global.internal && !global.constant ? unit.file : global.span.file;
    // Plain C++ defines `__constant__` away, so the same header gives it an unrelated variable.
    const char *side = global.space == contracts::Space::Static ? ":" : " on the device:";
    linked_[&unit].variables[global.key] = &variables_.emplace_back(Variable{
        &global, find(global.initializer, unit), ir::Name(home.str() + side + global.key.str())});
    // A file that is not linted could set a program's flag, but would need a header to declare it.
    variables_.back().isPrivate =
        global.internal ||
        (!isPart_ && !global.declaredIn && global.span.file == unit.file &&
         type(global.type)->kind == TypeKind::Bool && !programs_.isLibrary(scopeOf(unit)));
  }
}

void Tree::importVariables(const ir::Unit &unit) {
  LinkedUnit &own = linked_[&unit];
  for (const ir::Global &global : unit.globals) {
    if (global.defined)
      continue;
    const auto definer = programs_.definerOf(own.index, global.key);
    Variable *defined = definer ? linked(*units_[*definer]).variables.lookup(global.key) : nullptr;
    if (defined != nullptr && defined->global->space == contracts::Space::Static &&
        global.space != contracts::Space::Static)
      defined = nullptr; // That is plain C++'s copy of a header's device variable.
    // Without a definition, the files that declare it still share it.
    own.variables[global.key] =
        defined != nullptr ? defined
                           : &variables_.emplace_back(Variable{
                                 .global = &global, .identity = ir::Name(":" + global.key.str())});
  }
}

const contracts::Contract *Tree::contractFor(ir::Name name, std::size_t arguments,
                                             const ir::Unit &user) {
  const auto [entry, isNew] = contractIndex_.try_emplace({name, arguments});
  if (isNew)
    if (auto contract = contracts::findContract(name.text(), arguments))
      entry->second = &contracts_.emplace_back(std::move(*contract));
  if (entry->second != nullptr)
    for (const contracts::Clause &clause : entry->second->clauses)
      doers_[clause.verb].insert(scopeOf(user));
  return entry->second;
}

contracts::Model Tree::modelFor(const ir::CallTarget &call) {
  const auto [entry, isNew] = models_.try_emplace(call.name);
  if (isNew)
    entry->second =
        contracts::modelOf(call.owner ? call.name.text().rsplit("::").first : call.name.text());
  return entry->second;
}

void Tree::linkCall(Routine &routine, const ir::CallTarget &call) {
  const ir::Unit &unit = *routine.unit;
  Routine *body = find(call.callee, unit);
  Callee &callee = routine.callees.emplace_back(Callee{
      .body = body, .isRationed = body == nullptr && linked(unit).rationed.contains(call.callee)});
  // The standard algorithms' parallel overloads may run on a GPU, so the contracts for the serial
  // ones do not apply.
  const bool isParallel = call.hasPolicy && call.name.text().starts_with("std::");
  // Built-in contracts apply to library functions, and to C functions that the project declares
  // itself but does not define. If the project defines one, its body is used.
  if ((call.kind == CallKind::Library && !isParallel) ||
      (call.kind == CallKind::Direct && body == nullptr && call.callee == call.name))
    callee.contract = contractFor(call.name, call.arguments, unit);
  if (const contracts::Contract *own = ownContract(call.name);
      own != nullptr && own->find(Verb::Given) == nullptr && call.kind != CallKind::Launch)
    callee.contract = own;

  Effects &effects = routine.effects;
  effects.callsCuda |= call.kind == CallKind::Launch ||
                       (callee.contract != nullptr &&
                        (callee.contract->cuda || callee.contract->find(Verb::Expose) != nullptr));
  effects.allocates |=
      callee.contract != nullptr && (callee.contract->find(Verb::Allocate) != nullptr ||
                                     callee.contract->find(Verb::Create) != nullptr);
  effects.selectsDevice |= selectsDevice(call, callee);
  effects.callsFramework |=
      call.kind == CallKind::Library && contracts::isFrameworkName(call.name.text());
  if (const contracts::Space storage = type(call.owner)->storage;
      mayGiveSharedMemory(call, callee) || storage == contracts::Space::Managed ||
      storage == contracts::Space::Pinned)
    sharers_.insert(scopeOf(unit));
  if (call.kind == CallKind::Launch || callee.contract != nullptr)
    return;
  effects.writesAnyGlobal |= body == nullptr && call.kind != CallKind::Library;
  routine.uses.push_back(body);
  routine.uses.push_back(find(call.constructor, unit));
  if (call.kind == CallKind::Virtual)
    llvm::append_range(routine.uses, visible(overriders_, call.callee, unit));
  if (call.kind != CallKind::Library)
    return;
  callee.model = modelFor(call);
  const ir::Type *owner = type(call.owner);
  effects.allocates |= owner->kind == TypeKind::Vector && type(owner->element)->size > 1;
  effects.callsCuda |= owner->storage == contracts::Space::Device;
}

void Tree::linkReference(Routine &routine, const ir::Reference &reference) {
  using Kind = ir::Reference::Kind;
  const ir::Unit &unit = *routine.unit;
  const ir::Role role = routine.function->role;
  Effects &effects = routine.effects;
  switch (reference.kind) {
  case Kind::Function: {
    routine.uses.push_back(find(reference.name, unit));
    const contracts::Contract *contract = contractFor(reference.name, anyArity, unit);
    effects.callsCuda |= contract != nullptr && contract->cuda;
    break;
  }
  case Kind::Global:
    if (const Variable *used = variable(reference.name, unit)) {
      if (!used->global->constant)
        globalUsers_[used->identity].push_back(&routine);
      if (used->global->space == contracts::Space::Managed)
        sharers_.insert(scopeOf(unit));
      const ir::Type *held = type(used->global->type);
      while (held->kind == TypeKind::Array)
        held = type(held->element);
      effects.callsCuda |= used->global->space == contracts::Space::Symbol;
      effects.usesPointerGlobal |= used->global->defined && (held->kind == TypeKind::Pointer ||
                                                             held->kind >= TypeKind::Record);
      // A constant may be a table of function pointers, so using it counts as using the functions
      // that its initialiser names.
      if (used->global->constant && used->initializer != nullptr)
        routine.uses.push_back(&routines_[used->initializer - routines_.data()]);
    }
    break;
  case Kind::WrittenGlobal:
    if (Variable *written = linked(unit).variables.lookup(reference.name);
        written != nullptr && role != ir::Role::Initializer) {
      written->written = true;
      effects.writes.insert(written);
      writers_[written->identity].push_back(&routine);
    }
    break;
  case Kind::WrittenField:
    if (role != ir::Role::Constructor && role != ir::Role::Destructor)
      writers_[reference.name].push_back(&routine);
    else if (role == ir::Role::Constructor && !routine.function->isGenerated)
      constructors_[reference.name].push_back(&routine);
    break;
  case Kind::Count:
    counters_[reference.name].push_back(&routine);
    break;
  case Kind::Destroyed:
    useDestructors(routine, type(reference.name));
    break;
  case Kind::Functor:
    routine.uses.push_back(find(type(reference.name)->callOperator, unit));
    break;
  case Kind::Field:
  case Kind::Enumerator: {
    const llvm::StringRef name = reference.name.text();
    effects.asksAboutPageableAccess |=
        contracts::tellsOfPageableAccess(name.substr(name.rfind('.') + 1));
  }
  }
}

void Tree::useDestructors(Routine &routine, const ir::Type *type, unsigned depth) const {
  constexpr unsigned deepest = 8;
  routine.uses.push_back(find(type->destructor, *routine.unit));
  llvm::append_range(routine.uses, visible(overriders_, type->destructor, *routine.unit));
  routine.uses.push_back(find(this->type(type->deleter)->callOperator, *routine.unit));
  if (type->element && type->kind != TypeKind::Pointer && depth < deepest)
    useDestructors(routine, this->type(type->element), depth + 1);
}

const ir::Type *Tree::type(ir::Name key) const {
  static const ir::Type unknown;
  const ir::Type *found = types_.lookup(key);
  return found != nullptr ? found : &unknown;
}

const contracts::Contract *Tree::ownContract(ir::Name name) const {
  const auto *found = llvm::find_if(ownContracts_, [&](const contracts::Contract &contract) {
    return contract.name == name.text();
  });
  return found != ownContracts_.end() ? found : nullptr;
}

Routine *Tree::find(ir::Name key, const ir::Unit &from) const {
  if (!key)
    return nullptr;
  const LinkedUnit &own = linked(from);
  if (Routine *defined = own.byKey.lookup(key))
    return defined;
  if (const auto definer = programs_.definerOf(own.index, key))
    return linked(*units_[*definer]).byKey.lookup(key);
  // A destructor or a call operator can be run by a file that never names it, as when that file
  // calls a `std::function` that another one filled.
  const auto copies = own.imports.contains(key) ? definitions_.end() : definitions_.find(key);
  if (copies != definitions_.end())
    for (Routine *copy : copies->second)
      if (meets(*copy->unit, programs_.scopeOf(own.index)))
        return copy;
  return nullptr;
}

const Routine *Tree::routine(ir::Name key, const ir::Unit &from) const {
  return find(key, from);
}

std::vector<Routine *> Tree::visible(const Index &index, ir::Name name,
                                     const ir::Unit &from) const {
  const auto all = index.find(name);
  if (all == index.end())
    return {};
  const Programs::Scope scope = scopeOf(from);
  llvm::SmallMapVector<const ir::Function *, Routine *, 8> copies;
  for (Routine *copy : all->second)
    if (copy->unit == &from)
      copies[copy->function] = copy;
    else if (!copies.contains(copy->function) && meets(*copy->unit, scope))
      copies.insert({copy->function, copy});
  const auto found = llvm::make_second_range(copies);
  return {found.begin(), found.end()};
}

Callee Tree::pointedTo(ir::Name key, const ir::Unit &from) const {
  if (const Routine *body = find(key, from))
    return {.body = body};
  return {.contract = contractIndex_.lookup({key, anyArity}),
          .isRationed = linked(from).rationed.contains(key)};
}

const Variable *Tree::variable(ir::Name key, const ir::Unit &from) const {
  return linked(from).variables.lookup(key);
}

const Routine *Tree::dispatch(ir::Name method, ir::Name dynamicType, const ir::Unit &from) const {
  const std::vector<Routine *> overriders = visible(overriders_, method, from);
  if (!dynamicType)
    return overriders.empty() ? find(method, from) : nullptr;
  llvm::SmallVector<const ir::Type *> classes{type(dynamicType)};
  for (std::size_t index = 0; index < classes.size(); ++index) {
    for (const Routine *overrider : overriders)
      if (overrider->function->owner == classes[index]->key)
        return overrider;
    for (const ir::Name base : classes[index]->bases)
      classes.push_back(type(base));
  }
  return find(method, from);
}

std::vector<const Routine *> Tree::overridesOf(ir::Name method, const ir::Unit &from) const {
  std::vector<const Routine *> bodies = asConstant(visible(overriders_, method, from));
  if (const Routine *own = find(method, from))
    bodies.push_back(own);
  return bodies;
}

std::vector<const Routine *> Tree::methodsOf(ir::Name type, const ir::Unit &from) const {
  return asConstant(visible(methods_, type, from));
}

std::vector<const Routine *> Tree::usersOf(ir::Name field, const ir::Unit &from) const {
  if (!isMemberKey(field))
    return asConstant(visible(globalUsers_, field, from));
  std::vector<const Routine *> users = asConstant(visible(bySubject_, classOf(field), from));
  std::erase_if(users, [&](const Routine *user) {
    return !llvm::is_contained(llvm::map_range(user->function->outline.references,
                                               [](const ir::Reference &each) { return each.name; }),
                               field);
  });
  return users;
}

std::vector<const Routine *> Tree::writersOf(ir::Name field, const ir::Unit &from) const {
  return asConstant(visible(writers_, field, from));
}

bool Tree::isCount(ir::Name source, const ir::Unit &from) const {
  return !visible(counters_, source, from).empty();
}

bool Tree::isReassigned(ir::Name field, const ir::Unit &from) const {
  const std::vector<Routine *> constructors = visible(constructors_, field, from);
  const auto writers = writers_.find(field);
  // Constructors are told apart by `span`: with default member initialisers, each has the whole
  // class as its `extent`.
  return isPart_ || hasUnseenOwner(field, from) ||
         llvm::any_of(constructors,
                      [&](const Routine *other) {
                        return other->function->span != constructors.front()->function->span;
                      }) ||
         (writers != writers_.end() && llvm::any_of(writers->second, [&](const Routine *writer) {
            return meets(from, scopeOf(*writer->unit));
          }));
}

bool Tree::hasUnseenOwner(ir::Name field, const ir::Unit &from) const {
  if (!isMemberKey(field))
    return isUndefinedGlobal(field);
  const auto scopes = withUnseenMethods_.find(classOf(field));
  return scopes != withUnseenMethods_.end() &&
         llvm::any_of(scopes->second, [&](Programs::Scope scope) { return meets(from, scope); });
}

bool Tree::everDoes(Verb verb, const ir::Unit &from) const {
  const auto scopes = doers_.find(verb);
  return isPart_ || (scopes != doers_.end() && llvm::any_of(scopes->second, [&](auto doer) {
                       return mayBeLinked(from, doer);
                     }));
}

bool Tree::mayShareMemory(const ir::Unit &from) const {
  return isPart_ || programs_.isLibrary(scopeOf(from)) ||
         llvm::any_of(sharers_, [&](Programs::Scope sharer) { return meets(from, sharer); });
}

} // namespace cutidy::analysis
