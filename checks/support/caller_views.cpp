#include "checks/support/caller_views.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::checks {

using analysis::Frame;
using analysis::ObjectId;
using analysis::State;

namespace {

/// Whether the call is given the memory, directly or inside an object.
bool receives(const Frame &callee, const Object &memory, const State &state) {
  bool isReached = false;
  for (const Value &value : parametersOf(callee, state))
    state.visitReachable(value,
                         [&](ObjectId, const Object &object) { isReached |= &object == &memory; });
  return isReached && memory.birth < callee.start;
}

bool receivesPointerTo(const Frame &callee, const Object *memory, const State &state) {
  return memory != nullptr &&
         llvm::any_of(llvm::zip(parametersOf(callee, state), callee.routine->body().locals),
                      [&](const auto &given) {
                        return state.find(std::get<0>(given).object) == memory &&
                               !std::get<1>(given).isReference;
                      });
}

/// Whether an argument of the event is written by a caller of `callee`, and only passed on. In
/// `gemm(m, n, k, a, m)` the second `m` is the function's own choice of a leading dimension.
bool isPassedThrough(const ir::Argument &argument, const Frame &callee,
                     const analysis::Path &path) {
  const ir::Call &call = path.site.frame->routine->body().calls[path.instruction.number];
  return !asWritten(argument, path.site).site.isInside(&callee) &&
         std::ranges::count(call.arguments, argument.parameter, &ir::Argument::parameter) == 1;
}

/// Whether the function does nothing else with CUDA's memory than what it does at `site`.
bool isWrapper(const Site &site, const analysis::Program &program) {
  const analysis::Routine &routine = *site.frame->routine;
  const auto isBuffer = [&](const ir::Argument &argument) {
    const ir::Type *type = program.type(argument.type);
    // Error handlers take strings, and waits take streams, whose type has no size.
    const ir::Type *pointee = program.elementOf(type);
    return type->kind == ir::TypeKind::Pointer &&
           (pointee->kind == ir::TypeKind::Void || pointee->size > (argument.readOnly ? 1 : 0));
  };
  return llvm::none_of(routine.body().code, [&](const ir::Instruction &instruction) {
    if (instruction.op != ir::Op::Call || instruction.span == site.span)
      return false;
    const ir::Call &call = routine.body().calls[instruction.number];
    const analysis::Callee &callee = routine.callees[call.link];
    const bool usesCuda = callee.contract != nullptr
                              ? callee.contract->cuda
                              : callee.body != nullptr && callee.body->effects.callsCuda;
    const bool givesMemory =
        program.type(instruction.type)->kind == ir::TypeKind::Pointer && callee.body != nullptr;
    return call.kind == ir::CallKind::Launch ||
           (usesCuda && (givesMemory || llvm::any_of(call.arguments, isBuffer)));
  });
}

/// Whether the call has an argument such as `n * 3`, which its author may have got wrong.
bool computesArgument(const Frame *call) {
  return call != nullptr && call->written != nullptr &&
         llvm::any_of(call->written->arguments, [](const ir::Argument &argument) {
           return argument.form == ir::Form::Product ||
                  (argument.form == ir::Form::Other && argument.whole.file);
         });
}

/// Empty if the caller of the function at `site` had no part in the fault. `inner` is the call that
/// is made at `site`, unless that is the event.
std::optional<Blame> blameFor(const Site &site, const Frame *inner, const Draft &draft,
                              const analysis::Path &path) {
  const Frame &callee = *site.frame;
  const ir::Function &function = *callee.routine->function;
  if (function.library)
    return Blame::Always;
  // A destructor is called by a closing brace, which is nothing to change.
  if (function.role == ir::Role::Destructor)
    return std::nullopt;
  const bool wraps = isWrapper(site, path.state.world().program()) && !computesArgument(inner);
  bool isGiven = receivesPointerTo(callee, draft.about, path.state);
  if (draft.culprit != nullptr) {
    isGiven = path.instruction.op == ir::Op::Call && isPassedThrough(*draft.culprit, callee, path);
    if (!isGiven)
      return std::nullopt;
  } else if (draft.about == nullptr || !receives(callee, *draft.about, path.state)) {
    // The memory is not the caller's, but a size may be.
    if (function.parameters == 0 || (draft.about != nullptr && !(draft.shortfall && wraps)))
      return std::nullopt;
  }
  // A template's own `sizeof(float)` is no less wrong for being right when `T` is `float`.
  if (draft.accomplice.isInside(&callee))
    return function.isInstance && draft.accomplice.span != path.site.span
               ? std::nullopt
               : std::optional(Blame::IfOthersAreRight);
  // A function that has itself used the pointer as device memory has no excuse.
  if (draft.isAboutKind && !draft.isAboutOrder && draft.since > callee.start)
    return Blame::IfOthersAreRight;
  const bool variesByCaller = draft.isAboutOrder || draft.shortfall.has_value();
  if (isGiven && wraps)
    return variesByCaller ? Blame::Always : Blame::UnlessManyAreWrong;
  return variesByCaller ? Blame::IfSeveralAreWrong : Blame::IfOthersAreRight;
}

CallerView viewOf(Draft reworded, const Frame &callee, const analysis::Path &path) {
  const ir::Function &function = *callee.routine->function;
  // If the caller is to blame, the function's own code is not to be changed.
  std::erase_if(reworded.notes, [&](const Remark &note) {
    return note.isSuggestion && path.site.frame->routine->function->extent.contains(note.span);
  });
  return {.message =
              (function.library ? "" : "in '" + function.name.str() + "', ") + reworded.message,
          .notes = std::move(reworded.notes)};
}

} // namespace

void addCallerViews(CheckFunction &check, const Event &event, const analysis::Path &path,
                    llvm::ArrayRef<Draft *> drafts) {
  const Frame *inner = nullptr;
  std::size_t level = 0;
  for (Site site = path.site; site.frame != nullptr && site.frame->caller != nullptr;
       inner = site.frame, site = {inner->call, inner->caller}, ++level) {
    std::deque<Draft> reworded;
    for (const auto [index, draft] : llvm::enumerate(drafts)) {
      // A leak is reported where it was allocated, so its check makes the views itself.
      if (draft->isAboutRelease() || draft->callers.size() != level)
        continue;
      const std::optional<Blame> blame = blameFor(site, inner, *draft, path);
      if (!blame)
        continue;
      if (reworded.empty()) {
        std::vector<ir::Span> vouched;
        Context context(path, site.frame->caller, reworded, vouched);
        check(event, context);
      }
      draft->callers.emplace_back(viewOf(reworded.at(index), *site.frame, path)).blame = *blame;
    }
  }
}

} // namespace cutidy::checks
