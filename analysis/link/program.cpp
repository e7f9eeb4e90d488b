#include "analysis/link/program.h"

#include "contracts/table.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

namespace cutidy::analysis {

using ir::Op;
using ir::TypeKind;

namespace {

constexpr std::size_t anyArity = 1000;

/// Greater for files that share more folders, and then for those with fewer of their own.
std::pair<int, int> nearness(ir::Name from, ir::Name to) {
  namespace path = llvm::sys::path;
  const llvm::StringRef first = path::parent_path(from.text());
  const llvm::StringRef second = path::parent_path(to.text());
  const auto rest =
      std::mismatch(path::begin(first), path::end(first), path::begin(second), path::end(second))
          .second;
  const auto count = [](auto begin, auto end) {
    return static_cast<int>(std::distance(begin, end));
  };
  return {count(path::begin(second), rest), -count(rest, path::end(second))};
}

/// Null if two different definitions are equally near.
template <class T, class Describe>
const T *nearest(llvm::ArrayRef<T> candidates, const ir::Unit &from, Describe describe) {
  if (candidates.size() == 1)
    return candidates.data();
  const T *best = nullptr;
  bool tied = false;
  for (const T &candidate : candidates) {
    const auto [unit, span] = describe(candidate);
    const auto order = best == nullptr ? std::strong_ordering::greater
                                       : nearness(from.file, unit->file) <=>
                                             nearness(from.file, describe(*best).first->file);
    if (order > 0) {
      best = &candidate;
      tied = false;
    } else if (order == 0 && span != describe(*best).second) {
      tied = true;
    }
  }
  return tied ? nullptr : best;
}

template <class Index>
auto lookUp(const Index &index, ir::Name key) {
  const auto found = index.find(key);
  using Items = llvm::ArrayRef<typename Index::mapped_type::value_type>;
  return found == index.end() ? Items() : Items(found->second);
}

} // namespace

Program::Program(llvm::ArrayRef<ir::Unit> units, llvm::ArrayRef<contracts::Contract> own)
    : units_(units), ownContracts_(own) {
  for (const ir::Unit &unit : units)
    add(unit);
  for (const ir::Unit &unit : units)
    linkVariables(unit);
  for (Routine &routine : routines_)
    link(routine);
  spreadEffects();
  weigh();
}

void Program::add(const ir::Unit &unit) {
  for (const ir::Type &type : unit.types)
    if (const ir::Type *&known = types_[type.key]; known == nullptr || known->size < type.size)
      known = &type;
  for (const ir::Function &function : unit.functions) {
    Routine &routine = routines_.emplace_back();
    routine.function = &function;
    routine.unit = &unit;
    ownRoutines_[{&unit, function.key}] = &routine;
    definitions_[function.key].push_back(&routine);
    if (isRepeat(routine))
      continue;
    for (const ir::Name overridden : function.overrides)
      overriders_[overridden].push_back(&routine);
    if (function.owner)
      methods_[function.owner].push_back(&routine);
  }
  for (const ir::Global &global : unit.globals) {
    if (!global.defined)
      continue;
    auto &definitions = variableDefinitions_[global.key];
    const auto *same = llvm::find_if(definitions, [&](const OwnedVariable &other) {
      return !global.internal && other.variable->global->span == global.span;
    });
    if (same != definitions.end()) {
      ownVariables_[{&unit, global.key}] = same->variable;
      continue;
    }
    Variable &variable =
        variables_.emplace_back(Variable{&global, routine(global.initializer, unit),
                                         ir::Name(unit.file.str() + ":" + global.key.str())});
    ownVariables_[{&unit, global.key}] = &variable;
    if (!global.internal)
      definitions.push_back({&variable, &unit});
  }
}

void Program::linkVariables(const ir::Unit &unit) {
  for (const ir::Global &global : unit.globals) {
    if (global.defined)
      continue;
    const OwnedVariable *definition =
        nearest(lookUp(variableDefinitions_, global.key), unit, [](const OwnedVariable &candidate) {
          return std::pair(candidate.unit, candidate.variable->global->span);
        });
    // Without a definition, the files that declare it still share it.
    Variable *&declared = ownVariables_[{nullptr, global.key}];
    if (definition == nullptr && declared == nullptr)
      declared = &variables_.emplace_back(Variable{.global = &global, .identity = global.key});
    Variable *const linked = definition != nullptr ? definition->variable : declared;
    ownVariables_[{&unit, global.key}] = linked;
  }
}

const contracts::Contract *Program::contractFor(ir::Name name, std::size_t arguments) {
  const auto [entry, isNew] = contractIndex_.try_emplace({name, arguments});
  if (isNew)
    if (auto contract = contracts::findContract(name.text(), arguments))
      entry->second = &contracts_.emplace_back(std::move(*contract));
  return entry->second;
}

const contracts::Contract *Program::ownContract(ir::Name name) const {
  const auto *found = llvm::find_if(ownContracts_, [&](const contracts::Contract &contract) {
    return contract.name == name.text();
  });
  return found != ownContracts_.end() ? found : nullptr;
}

bool Program::everDoes(contracts::Verb verb) const {
  return llvm::any_of(contracts_, [&](const contracts::Contract &contract) {
    return contract.find(verb) != nullptr;
  });
}

void Program::linkCall(Routine &routine, const ir::Call &call) {
  Callee &callee = routine.callees.emplace_back();
  callee.body = this->routine(call.callee, *routine.unit);
  // A project's own function of the same name wins, unless it only fills in for the real one.
  if (call.kind == ir::CallKind::Library ||
      (call.kind == ir::CallKind::Direct && callee.body == nullptr && call.callee == call.name))
    callee.contract =
        contractFor(call.name, call.arguments.size() - (call.owner || hasPolicy(call) ? 1 : 0));
  if (const contracts::Contract *own = ownContract(call.name);
      own != nullptr && own->find(contracts::Verb::Given) == nullptr &&
      call.kind != ir::CallKind::Launch)
    callee.contract = own;
  // The standard algorithms' parallel overloads may run on a GPU.
  if (call.name.text().starts_with("std::") && !call.arguments.empty() &&
      type(call.arguments.front().ownType)->spelling.text().contains("execution::"))
    callee.contract = nullptr;

  Effects &effects = routine.effects;
  effects.callsCuda |=
      call.kind == ir::CallKind::Launch || (callee.contract != nullptr && callee.contract->cuda);
  effects.allocates |=
      callee.contract != nullptr && (callee.contract->find(contracts::Verb::Allocate) != nullptr ||
                                     callee.contract->find(contracts::Verb::Create) != nullptr);
  if (call.kind == ir::CallKind::Launch || callee.contract != nullptr)
    return;
  effects.writesAnyGlobal |= callee.body == nullptr && call.kind != ir::CallKind::Library;
  routine.uses.insert(callee.body);
  routine.uses.insert(this->routine(call.constructor, *routine.unit));
  routine.uses.insert_range(
      lookUp(overriders_, call.kind == ir::CallKind::Virtual ? call.callee : ir::Name()));
  if (call.kind != ir::CallKind::Library)
    return;
  const ir::Type *owner = type(call.owner);
  effects.allocates |= owner->kind == TypeKind::Vector && elementOf(owner)->size > 1;
  effects.callsCuda |= owner->storage == contracts::Space::Device;
  for (const ir::Argument &argument : call.arguments)
    routine.uses.insert(this->routine(type(argument.ownType)->callOperator, *routine.unit));
}

void Program::useDestructors(Routine &routine, const ir::Type *type, unsigned depth) const {
  constexpr unsigned deepest = 8;
  routine.uses.insert(this->routine(type->destructor, *routine.unit));
  routine.uses.insert_range(lookUp(overriders_, type->destructor));
  routine.uses.insert(this->routine(this->type(type->deleter)->callOperator, *routine.unit));
  if (type->element && type->kind != TypeKind::Pointer && depth < deepest)
    useDestructors(routine, elementOf(type), depth + 1);
}

void Program::link(Routine &routine) {
  const ir::Function &function = *routine.function;
  routine.loops = findLoops(function);
  routine.effects.loops = !routine.loops.empty();
  routine.effects.callsCuda |= ownContract(function.name) != nullptr;
  for (const ir::Call &call : function.calls)
    linkCall(routine, call);
  for (const ir::Instruction &instruction : function.code) {
    if (instruction.op == Op::Function) {
      routine.uses.insert(this->routine(instruction.name, *routine.unit));
      const contracts::Contract *contract = contractFor(instruction.name, anyArity);
      routine.effects.callsCuda |= contract != nullptr && contract->cuda;
    } else if (instruction.op == Op::Destroy) {
      useDestructors(routine, type(instruction.type));
    } else if (instruction.op == Op::New) {
      routine.effects.allocates = true;
    } else if (const Variable *used = instruction.op == Op::Global
                                          ? variable(instruction.name, *routine.unit)
                                          : nullptr) {
      const TypeKind kind = innermost(type(used->global->type))->kind;
      routine.effects.callsCuda |= used->global->space == contracts::Space::Symbol;
      // A table of functions leads to them.
      if (used->global->constant)
        routine.uses.insert(used->initializer);
      routine.effects.usesPointerGlobal |=
          used->global->defined && (kind == TypeKind::Pointer || kind >= TypeKind::Record);
    }
  }
  routine.uses.remove(nullptr);
  forEachWrittenPlace(function, [&](const ir::Instruction &place) {
    if (place.op == Op::Member) {
      if (function.role != ir::Role::Constructor && function.role != ir::Role::Destructor)
        reassigned_.insert(place.name);
    } else if (Variable *written = ownVariables_.lookup({routine.unit, place.name});
               written != nullptr && written->initializer != &routine &&
               function.role != ir::Role::Initializer) {
      written->written = true;
      routine.effects.writes.insert(written);
    }
  });
}

void Program::spreadEffects() {
  llvm::DenseMap<const Routine *, llvm::SmallVector<Routine *, 2>> users;
  std::vector<Routine *> changed;
  for (Routine &routine : routines_) {
    for (const Routine *used : routine.uses)
      users[used].push_back(&routine);
    changed.push_back(&routine);
  }
  while (!changed.empty()) {
    const Routine *routine = changed.back();
    changed.pop_back();
    for (Routine *user : users.lookup(routine))
      if (user->effects.add(routine->effects))
        changed.push_back(user);
  }
}

void Program::weigh() {
  // Each round reaches one call deeper, and no call is followed much further than this.
  constexpr int rounds = 8;
  constexpr std::size_t heaviest = std::size_t{1} << 30U;
  for (int round = 0; round < rounds; ++round) {
    for (Routine &routine : routines_) {
      std::size_t weight = routine.function->code.size();
      for (const auto [callee, call] : llvm::zip(routine.callees, routine.function->calls))
        if (callee.body != nullptr && callee.body != &routine && call.kind != ir::CallKind::Launch)
          weight += callee.body->weight;
      routine.weight = std::min(weight, heaviest);
    }
  }
}

bool Program::hasPolicy(const ir::Call &call) const {
  if (!call.name.text().starts_with("thrust::") || call.arguments.empty())
    return false;
  const ir::Type *first = type(call.arguments.front().type);
  return call.arguments.front().byReference &&
         elementOf(first)->spelling.text().contains("execution_policy_base");
}

const ir::Type *Program::type(ir::Name key) const {
  static const ir::Type unknown;
  const ir::Type *found = types_.lookup(key);
  return found != nullptr ? found : &unknown;
}

const ir::Type *Program::innermost(const ir::Type *type) const {
  while (type->kind == TypeKind::Array)
    type = elementOf(type);
  return type;
}

const Routine *Program::routine(ir::Name key, const ir::Unit &from) const {
  if (!key)
    return nullptr;
  if (const Routine *own = ownRoutines_.lookup({&from, key}))
    return own;
  llvm::SmallVector<const Routine *> visible;
  llvm::copy_if(lookUp(definitions_, key), std::back_inserter(visible),
                [](const Routine *candidate) { return !candidate->function->internal; });
  const Routine *const *found =
      nearest(llvm::ArrayRef(visible), from, [](const Routine *candidate) {
        return std::pair(candidate->unit, candidate->function->span);
      });
  return found != nullptr ? *found : nullptr;
}

Callee Program::pointedTo(ir::Name key, const ir::Unit &from) const {
  if (const Routine *body = routine(key, from))
    return {body};
  return {nullptr, contractIndex_.lookup({key, anyArity})};
}

const Variable *Program::variable(ir::Name key, const ir::Unit &from) const {
  return ownVariables_.lookup({&from, key});
}

const Routine *Program::dispatch(ir::Name method, const ir::Type *dynamicType,
                                 const ir::Unit &from) const {
  const llvm::ArrayRef<const Routine *> overriders = lookUp(overriders_, method);
  if (dynamicType == nullptr)
    return overriders.empty() ? routine(method, from) : nullptr;
  llvm::SmallVector<const ir::Type *> classes{dynamicType};
  for (std::size_t index = 0; index < classes.size(); ++index) {
    for (const Routine *overrider : overriders)
      if (overrider->function->owner == classes[index]->key)
        return overrider;
    for (const ir::Name base : classes[index]->bases)
      classes.push_back(type(base));
  }
  return routine(method, from);
}

llvm::ArrayRef<const Routine *> Program::methodsOf(ir::Name type) const {
  return lookUp(methods_, type);
}

bool Program::isRepeat(const Routine &routine) const {
  for (const Routine *other : lookUp(definitions_, routine.function->key))
    if (other->function->span == routine.function->span)
      return other != &routine;
  return false;
}

} // namespace cutidy::analysis
