#include "analysis/link/provenance.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::analysis {

using Kind = Inflow::Kind;

/// One question. It gives up at the first source that is unknown, or that disagrees with the rest.
class Provenance::Search {
public:
  Search(Provenance &owner, const ir::Unit &from)
      : owner_(owner), tree_(owner.tree_), from_(from),
        isLibrary_(tree_.programs().isLibrary(tree_.scopeOf(from))) {}

  FieldFact run(const Inflows &start) && {
    constexpr std::size_t mostSteps = 128;
    add(start, nullptr);
    for (std::size_t index = 0; index < steps_.size() && !all_.isMixed; ++index) {
      const auto [field, routine, parameter] = steps_[index];
      if (index == mostSteps || tree_.isPart())
        return {};
      owner_.buildIndex();
      if (field)
        addStores(field);
      else
        addArguments(*routine, parameter);
    }
    FieldFact fact = all_.isMixed ? FieldFact() : all_.stored;
    if (fact.space == contracts::Space::Heap && tree_.everDoes(contracts::Verb::Pin, from_))
      fact.space = contracts::Space::Unknown;
    fact.basis = FieldFact::Basis::Trace;
    return fact;
  }

  /// The same for a pointer that a class takes back. Empty if the parameter is no such pointer.
  FieldFact runFromHandedBack(const Routine &method, std::uint32_t position) && {
    return addHandedBack(method, position) ? std::move(*this).run({}) : FieldFact();
  }

private:
  /// `routine` is the function whose parameters the inflows may name. It is null for the one that
  /// is asked about, since a flag among its arguments may tell it which kind of memory it has.
  void add(const Inflows &inflows, const Routine *routine) {
    for (const Inflow &each : inflows) {
      if (each.kind == Kind::Allocation)
        all_.store(each.allocation);
      else if (each.kind == Kind::Field)
        steps_.insert({each.field, nullptr, 0});
      else if (each.kind == Kind::Parameter && routine != nullptr)
        steps_.insert({{}, routine, each.index});
      else
        all_.isMixed = true;
    }
  }

  /// One copy of each function under `name` that shares a program with the question.
  llvm::SmallVector<const Routine *> inProgram(const Index &index, ir::Name name) {
    llvm::SmallVector<const Routine *> routines;
    llvm::SmallDenseSet<const ir::Function *> seen;
    if (const auto all = index.find(name); all != index.end())
      for (const Routine *routine : all->second)
        if (tree_.programs().meet(tree_.scopeOf(from_), tree_.scopeOf(*routine->unit)) &&
            seen.insert(routine->function).second)
          routines.push_back(routine);
    // What a kernel allocates or stores is not known.
    all_.isMixed |= llvm::any_of(routines, [](const Routine *routine) {
      return routine->function->target >= ir::Target::Device;
    });
    return routines;
  }

  /// Whether code that is not linted may set the field.
  [[nodiscard]] bool isOpen(ir::Name field) const {
    if (tree_.hasUnseenOwner(field, from_))
      return true;
    if (!isMemberKey(field))
      return isLibrary_ && owner_.publicGlobals_.contains(field);
    const llvm::StringRef file = classOf(field).text().rsplit('@').second.split('#').first;
    if (!file.starts_with("/"))
      return true;
    const auto isPublic = [&](const ir::Field &member) {
      return member.isPublic && member.name.text() == field.text().rsplit('.').second;
    };
    return isLibrary_ && tree_.unit(ir::Name(file)) == nullptr &&
           llvm::any_of(tree_.type(classOf(field))->fields, isPublic);
  }

  void addStores(ir::Name field) {
    all_.isMixed |= isOpen(field);
    // What a function keeps in its own `Matrix m` says nothing of the `Matrix` that another is
    // given.
    bool isShared = false;
    for (const Routine *writer : inProgram(owner_.writers_, field)) {
      if (all_.isMixed)
        return;
      for (const auto &[place, value] : owner_.flows_.of(*writer).stores)
        if (place.field == field) {
          add(value, writer);
          isShared |= !place.isInLocal && !value.empty();
        }
    }
    all_.isMixed |= !isShared;
  }

  bool releases(const Routine &routine, std::uint32_t position) {
    return llvm::any_of(
        llvm::zip(routine.body().calls, owner_.flows_.of(routine).arguments),
        [&](const auto &each) {
          const auto &[call, given] = each;
          const contracts::Contract *contract = routine.callees[call.link].contract;
          return contract != nullptr && contract->find(contracts::Verb::Release) != nullptr &&
                 !given.empty() &&
                 llvm::is_contained(given.front(), Inflow{Kind::Parameter, position});
        });
  }

  /// An allocator's `deallocate(p)` is given what its `allocate` returned, whoever calls the two.
  /// Returns false unless the parameter is such a `p`.
  bool addHandedBack(const Routine &method, std::uint32_t position) {
    if (!method.function->owner || !releases(method, position))
      return false;
    owner_.buildIndex();
    const auto isNew = [](const Inflow &each) { return each.kind == Kind::Allocation; };
    llvm::SmallVector<std::pair<const Inflows *, const Routine *>> handedOut;
    bool returnsMemory = false;
    for (const Routine *sibling : inProgram(owner_.methods_, method.function->owner)) {
      const Flows &flows = owner_.flows_.of(*sibling);
      if (llvm::any_of(flows.result, isNew)) {
        returnsMemory = true;
        handedOut.emplace_back(&flows.result, sibling);
      }
      // A class that also makes other memory may release that here.
      for (const Inflows &stored : llvm::make_second_range(flows.stores))
        if (llvm::any_of(stored, isNew))
          handedOut.emplace_back(&stored, sibling);
    }
    if (returnsMemory)
      for (const auto &[inflows, sibling] : handedOut)
        add(*inflows, sibling);
    return returnsMemory;
  }

  void addArguments(const Routine &callee, std::uint32_t position) {
    if (addHandedBack(callee, position))
      return;
    const ir::Function &function = *callee.function;
    const bool isExported = isLibrary_ && !function.internal && function.isPublic &&
                            (function.declaredIn || !function.owner);
    all_.isMixed |= isExported || function.implements || function.role == ir::Role::Lambda;
    bool isCalled = false;
    for (const ir::Name key :
         llvm::concat<const ir::Name>(llvm::ArrayRef(function.key), function.overrides)) {
      all_.isMixed |= owner_.calledIndirectly_.contains(key);
      for (const Routine *caller : inProgram(owner_.callers_, key)) {
        if (all_.isMixed)
          return;
        for (const auto [call, given] :
             llvm::zip(caller->body().calls, owner_.flows_.of(*caller).arguments))
          if (call.callee == key && position < given.size()) {
            add(given[position], caller);
            isCalled = true;
          }
      }
    }
    all_.isMixed |= !isCalled;
  }

  Provenance &owner_;
  const Tree &tree_;
  const ir::Unit &from_;
  bool isLibrary_;
  /// Each is a field, or else a function's parameter.
  llvm::SetVector<std::tuple<ir::Name, const Routine *, std::uint32_t>> steps_;
  FieldUse all_;
};

void Provenance::buildIndex() {
  using Reference = ir::Reference::Kind;
  if (std::exchange(isIndexed_, true))
    return;
  for (const Routine &routine : tree_.routines()) {
    const ir::Outline &outline = routine.function->outline;
    if (routine.function->owner)
      methods_[routine.function->owner].push_back(&routine);
    for (const ir::CallTarget &call : outline.calls) {
      if (call.kind != ir::CallKind::Library)
        callers_[call.callee].push_back(&routine);
      if (call.constructor)
        calledIndirectly_.insert(call.constructor);
    }
    for (const auto &[kind, name] : outline.references) {
      const Variable *global =
          kind == Reference::WrittenGlobal ? tree_.variable(name, *routine.unit) : nullptr;
      if (kind == Reference::Function)
        calledIndirectly_.insert(name);
      else if (kind == Reference::WrittenField || global != nullptr)
        writers_[global != nullptr ? global->identity : name].push_back(&routine);
      if (global != nullptr && !global->isPrivate)
        publicGlobals_.insert(global->identity);
    }
  }
}

Trace Provenance::ofArgument(const Routine &routine, std::size_t call, std::size_t position) {
  const std::scoped_lock lock(mutex_);
  const Flows &flows = flows_.of(routine);
  if (call >= flows.arguments.size() || position >= flows.arguments[call].size())
    return {};
  const Inflows &inflows = flows.arguments[call][position];
  if (inflows.size() == 1 && inflows.front().kind == Kind::Parameter) {
    const std::uint32_t parameter = inflows.front().index;
    const FieldFact fact = Search(*this, *routine.unit).runFromHandedBack(routine, parameter);
    return fact.isEmpty() ? Trace{.parameter = parameter} : Trace{fact};
  }
  return {Search(*this, *routine.unit).run(inflows)};
}

FieldFact Provenance::ofField(ir::Name field, const ir::Unit &from) {
  const std::scoped_lock lock(mutex_);
  const auto [known, isNew] = fields_.try_emplace({field, tree_.scopeOf(from)});
  if (isNew)
    known->second = Search(*this, from).run({{.kind = Kind::Field, .field = field}});
  return known->second;
}

} // namespace cutidy::analysis
