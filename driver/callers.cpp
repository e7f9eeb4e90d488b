#include "driver/callers.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

namespace cutidy::driver {

using analysis::Routine;

namespace {

std::pair<ir::Name, unsigned> keyOf(const ir::Span &function) {
  return {function.file, function.offset};
}

std::size_t callsOf(const Routine &callee, const Routine &caller) {
  std::size_t calls = 0;
  for (const auto [target, linked] : llvm::zip(caller.function->outline.calls, caller.callees))
    if (linked.body != nullptr && linked.body->function->extent == callee.function->extent)
      calls += target.calls;
  return calls;
}

bool callsAny(const Routine &user, bool (*isWanted)(std::string_view name)) {
  return llvm::any_of(user.function->outline.calls,
                      [&](const ir::CallTarget &call) { return isWanted(call.name.text()); });
}

bool registers(const Routine &user) {
  return callsAny(user, contracts::registersOperator);
}

/// Whether `caller` calls the function by name, and not inside a loop.
bool callsOutsideLoops(const Routine &caller, const ir::Span &function) {
  const ir::Body &body = caller.body();
  for (const auto [position, instruction] : llvm::enumerate(body.code)) {
    const Routine *callee = instruction.op == ir::Op::Call
                                ? caller.callees[body.calls[instruction.number].link].body
                                : nullptr;
    if (callee != nullptr && keyOf(callee->function->extent) == keyOf(function))
      return llvm::none_of(body.loops, [at = position](const auto &loop) {
        return loop.first <= at && at < loop.second.end;
      });
  }
  return false;
}

} // namespace

const Callers::Uses *Callers::find(const ir::Span &function) const {
  if (!uses_) {
    uses_.emplace();
    for (const Routine &routine : tree_.routines()) {
      const Key own = keyOf(routine.function->extent);
      if (routine.function->name.text() == "main")
        (*uses_)[own].isMain = true;
      for (const Routine *used : routine.uses)
        if (keyOf(used->function->extent) != own)
          (*uses_)[keyOf(used->function->extent)].users.try_emplace(own, &routine, used);
      for (const auto [call, callee] : llvm::zip(routine.function->outline.calls, routine.callees))
        if (call.kind == ir::CallKind::Launch && callee.body != nullptr)
          (*uses_)[keyOf(callee.body->function->extent)].launchers.insert(own);
    }
  }
  const auto found = uses_->find(keyOf(function));
  return found != uses_->end() ? &found->second : nullptr;
}

std::size_t Callers::usesOf(const ir::Span &function) const {
  std::size_t count = 0;
  if (const Uses *uses = find(function))
    for (const auto &[user, used] : llvm::make_second_range(uses->users))
      count += std::max<std::size_t>(callsOf(*used, *user), 1);
  return count;
}

std::size_t Callers::launchersOf(const ir::Span &kernel) const {
  const Uses *uses = find(kernel);
  return uses != nullptr ? uses->launchers.size() : 0;
}

bool Callers::areAllCallersInView(const ir::Span &function) const {
  const Uses *uses = find(function);
  return uses != nullptr && !uses->users.empty() &&
         llvm::none_of(llvm::make_second_range(uses->users), [](const auto &use) {
           const auto &[user, used] = use;
           return used->function->takesTensors && callsOf(*used, *user) == 0 && registers(*user);
         });
}

ir::Name Callers::registeredNameOf(const ir::Span &function) const {
  const Uses *uses = find(function);
  if (uses == nullptr)
    return {};
  for (const auto &[user, used] : llvm::make_second_range(uses->users)) {
    if (!registers(*user))
      continue;
    const ir::Body &body = user->body();
    // A function is given by its address, and a lambda as a temporary of its class.
    const auto givesIt = [&](const ir::Instruction &instruction) {
      const ir::Name given = instruction.op == ir::Op::Declare
                                 ? tree_.type(body.locals[instruction.number].type)->callOperator
                                 : ir::Name();
      return (instruction.op == ir::Op::Function ? instruction.name : given) == used->function->key;
    };
    // The name is the argument before the function, and may have a namespace and a signature.
    llvm::StringRef name;
    for (const ir::Instruction &instruction : body.code) {
      if (instruction.op == ir::Op::String)
        name = instruction.text.text().split('(').first;
      else if (givesIt(instruction))
        return ir::Name(name.substr(name.rfind(':') + 1));
    }
  }
  return {};
}

bool Callers::isForAnotherBuild(const ir::Span &function) const {
  if (!live_) {
    llvm::SetVector<const Routine *> reached;
    // A library may call an override of one of its virtual methods.
    for (const Routine &routine : tree_.routines())
      if (routine.function->name.text() == "main" || routine.effects.callsCuda ||
          !routine.function->overrides.empty() || routine.function->role == ir::Role::Initializer ||
          tree_.isPart() || tree_.programs().isLibrary(tree_.scopeOf(*routine.unit)))
        reached.insert(&routine);
    live_.emplace();
    for (std::size_t index = 0; index < reached.size(); ++index) {
      live_->insert(keyOf(reached[index]->function->extent));
      reached.insert_range(reached[index]->uses);
    }
  }
  return !live_->contains(keyOf(function));
}

bool Callers::nobodyChoosesStream(const ir::Span &function) const {
  if (!onChosenStream_) {
    llvm::SmallDenseSet<analysis::Programs::Scope> choosers;
    for (const Routine &routine : tree_.routines())
      if (registers(routine) || callsAny(routine, contracts::choosesCurrentStream))
        choosers.insert(tree_.scopeOf(*routine.unit));
    onChosenStream_.emplace();
    for (const Routine &routine : tree_.routines()) {
      const analysis::Programs::Scope scope = tree_.scopeOf(*routine.unit);
      if (tree_.programs().isLibrary(scope) ||
          llvm::any_of(choosers, [&](auto other) { return tree_.programs().meet(scope, other); }))
        onChosenStream_->insert(keyOf(routine.function->extent));
    }
  }
  return !tree_.isPart() && !onChosenStream_->contains(keyOf(function));
}

bool Callers::runsOnce(const ir::Span &function) const {
  llvm::DenseSet<Key> seen;
  for (ir::Span current = function; seen.insert(keyOf(current)).second;) {
    const Uses *uses = find(current);
    if (uses == nullptr || uses->isMain || usesOf(current) != 1)
      return uses != nullptr && uses->isMain;
    const Routine &caller = *uses->users.begin()->second.first;
    if (!callsOutsideLoops(caller, current))
      return false;
    current = caller.function->extent;
  }
  return false;
}

} // namespace cutidy::driver
