#include "analysis/entry_memo.h"

#include "analysis/ir/archive.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/xxhash.h>

namespace cutidy::analysis {
namespace {

/// The functions that analysing this one can lead to directly, and some nulls.
llvm::SmallVector<const Routine *> reachedFrom(const Program &program, const Routine &routine) {
  llvm::SmallVector<const Routine *> reached(routine.uses.getArrayRef());
  for (const Callee &callee : routine.callees)
    reached.push_back(callee.body); // Kernels are not among its uses.
  if (routine.function->role == ir::Role::Constructor)
    llvm::append_range(reached, program.methodsOf(routine.function->owner));
  return reached;
}

} // namespace

void EntryMemo::begin(std::shared_ptr<const Program> program) {
  llvm::DenseMap<const Routine *, llvm::SmallVector<const Routine *, 2>> users;
  std::vector<const Routine *> left;
  for (const Routine &routine : program->routines()) {
    for (const Routine *reached : reachedFrom(*program, routine))
      users[reached].push_back(&routine);
    if (isEdited(*program, routine) || hasChanged(routine))
      left.push_back(&routine);
  }
  affected_.clear();
  while (!left.empty()) {
    const Routine *routine = left.back();
    left.pop_back();
    if (affected_.insert(routine).second)
      llvm::append_range(left, users[routine]);
  }
  programs_.push_back(std::move(program));
}

bool EntryMemo::isEdited(const Program &program, const Routine &routine) const {
  const auto restsOnIt = [&](const ir::Instruction &instruction) {
    const Variable *variable = instruction.op == ir::Op::Global
                                   ? program.variable(instruction.name, *routine.unit)
                                   : nullptr;
    return instruction.span.file == edited_ ||
           (variable != nullptr && variable->global->span.file == edited_);
  };
  return routine.function->span.file == edited_ || llvm::any_of(routine.function->code, restsOnIt);
}

bool EntryMemo::hasChanged(const Routine &routine) {
  const std::uint64_t digest = llvm::xxh3_64bits(ir::serialise(*routine.function));
  return firstDigests_.try_emplace(keyOf(routine, 0), digest).first->second != digest;
}

std::size_t EntryMemo::passOf(const FieldFacts &fields, bool callsCanFail) {
  std::size_t sum = callsCanFail ? 1 : 0;
  for (const auto &[field, fact] : fields)
    sum += llvm::hash_combine(field.identity(), fact.space, llvm::StringRef(fact.family),
                              fact.allocation.file.identity(), fact.allocation.line,
                              fact.allocation.column);
  return sum;
}

EntryMemo::Key EntryMemo::keyOf(const Routine &entry, std::size_t pass) {
  return {entry.unit->file.identity(), entry.function->key.identity(), pass};
}

const EntryMemo::Run *EntryMemo::find(const Routine &entry, std::size_t pass) const {
  const auto found = affected_.contains(&entry) ? runs_.end() : runs_.find(keyOf(entry, pass));
  return found != runs_.end() ? &found->second : nullptr;
}

void EntryMemo::keep(const Routine &entry, std::size_t pass, Run run) {
  if (!affected_.contains(&entry))
    runs_[keyOf(entry, pass)] = std::move(run);
}

} // namespace cutidy::analysis
