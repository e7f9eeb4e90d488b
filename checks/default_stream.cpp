#include "checks/frameworks/operators.h"
#include "checks/registry.h"
#include "checks/support/wording.h"
#include "contracts/check_names.h"

namespace cutidy::checks {
namespace {

using analysis::Frame;
using analysis::Reason;
using analysis::Submission;

/// The name of the one stream parameter of a call, if it may be other than the default stream.
ir::Name streamGivenTo(const Context &context, const Frame &call) {
  ir::Name found;
  for (const auto [value, parameter] :
       llvm::zip(parametersOf(call, context.state()), call.routine->body().locals)) {
    if (!isStream(context, parameter.type))
      continue;
    if (found || value.object == 0 ||
        context.state().facts.truth(context.state().truthOf(value)) == false)
      return {};
    found = parameter.name;
  }
  return found;
}

/// Whether the entry returns a tensor, as an operator that takes only sizes does.
bool givesTensor(const Context &context) {
  return entryOf(context.site()).routine->function->givesTensors;
}

bool isCallers(const Object *memory) {
  return memory->kind == Object::Kind::Unknown &&
         (memory->evidence.reason == Reason::UnknownCaller ||
          memory->evidence.reason == Reason::Contract);
}

/// Whether the function gives memory, and no stream, to code whose work is not seen. That work may
/// be on the default stream, and rely on its order.
bool handsOnMemory(const Context &context, const analysis::Routine &routine) {
  const auto isAStream = [&](const ir::Argument &argument) {
    return isStream(context, argument.type);
  };
  const auto isMemory = [&](const ir::Argument &argument) {
    const ir::Type *type = context.type(argument.ownType);
    return type->kind == ir::TypeKind::Pointer || type->kind == ir::TypeKind::Tensor;
  };
  return llvm::any_of(routine.body().calls, [&](const ir::Call &call) {
    const analysis::Callee &callee = routine.callees[call.link];
    if (call.kind == ir::CallKind::Launch || llvm::any_of(call.arguments, isAStream))
      return false;
    if (call.kind == ir::CallKind::Library)
      return contracts::mayUseDefaultStream(call.name.text());
    return callee.body == nullptr && callee.contract == nullptr && !callee.isRationed &&
           llvm::any_of(call.arguments, isMemory);
  });
}

/// Whether the function may queue work that the analysis has not seen.
bool hidesWork(const Context &context, const analysis::Routine &routine) {
  if (routine.function->library || routine.function->target >= ir::Target::Device)
    return false;
  context.program().enter(routine);
  return routine.function->hasSkippedWork || handsOnMemory(context, routine);
}

/// Whether a global or a member keeps the memory, and a function that is not running now uses it
/// with CUDA. That function may rely on the order of the default stream.
bool isUsedElsewhere(const Context &context, const Object &memory) {
  if (!memory.loadedFrom || memory.tensor != nullptr)
    return false;
  return llvm::any_of(
      context.program().usersOf(memory.loadedFrom), [&](const analysis::Routine *user) {
        for (const Frame *frame = context.site().frame; frame != nullptr; frame = frame->caller)
          if (frame->routine->function->extent.contains(user->function->extent))
            return false;
        return user->effects.callsCuda && user->function->role != ir::Role::Destructor;
      });
}

/// Whether other work could be left behind on the default stream, if this were moved off it.
bool mayLeaveWorkBehind(const Context &context, const Submission &work) {
  for (const Frame *frame = context.site().frame; frame != nullptr; frame = frame->caller)
    if (hidesWork(context, *frame->routine))
      return true;
  return operatorOf(context.site())
             .routine->leadsTo(std::bind_front(hidesWork, std::cref(context))) ||
         llvm::any_of(work.memory,
                      [&](const Object *memory) { return isUsedElsewhere(context, *memory); });
}

/// Adds the edits that put the work on `stream`, if they are plain.
void moveTo(Draft &draft, const Context &context, const Submission &work,
            const std::string &stream) {
  const ir::Instruction &instruction = context.instruction();
  // A wait has no memory of its own, and may be for anything.
  if (instruction.op != ir::Op::Call || stream.empty() || (work.memory.empty() && !work.isLaunch) ||
      mayLeaveWorkBehind(context, work))
    return;
  const ir::Call &call = context.site().frame->routine->body().calls[instruction.number];
  const auto isWritten = [](const ir::Argument &argument) {
    return static_cast<bool>(argument.whole.file);
  };
  constexpr std::size_t afterSharedBytes = 3;
  const auto *own =
      call.kind == ir::CallKind::Launch
          ? &call.arguments[afterSharedBytes]
          : llvm::find_if(llvm::ArrayRef(call.arguments),
                          [&](const ir::Argument &each) { return isStream(context, each.type); });
  if (own == call.arguments.data() + call.arguments.size()) {
    // These differ from their `Async` forms only in the stream.
    ir::Span callee = instruction.span;
    callee.length = callee.length != 0 ? call.name.text().size() : 0;
    if (instruction.form == ir::Form::Named && !work.blocksHost && callee.length != 0 &&
        call.closing.length != 0 && call.name.text().starts_with("cudaMem") &&
        llvm::all_of(call.arguments, isWritten))
      draft.replace(callee, call.name.str() + "Async").insert(call.closing, ", " + stream);
  } else if (isWritten(*own)) {
    if (own->form == ir::Form::Number)
      draft.replace(own->whole, stream);
  } else if (call.kind == ir::CallKind::Launch || isWritten(*(own - 1))) {
    draft.insert(call.closing, (isWritten(*(own - 1)) ? ", " : ", 0, ") + stream);
  }
}

void checkOperator(const Submission &work, const Object *tensor, Context &context) {
  Draft &draft = context.report(
      nullptr, "{0} uses {1} on the default stream, and not on PyTorch's current stream",
      subjectOf(work), tensor != nullptr ? nameOfTensor(*tensor) : "memory");
  draft.check = ir::Name(check_names::defaultStream);
  const Frame &call = operatorOf(context.site());
  gatherUnder(draft, context, call);
  // A caller may rely on this operator's stream as it is; see `operatorsInSequence`.
  draft.disputed = call.routine->function->opening;
  draft.isAside = tensor == nullptr || context.state().hasWaited;
  draft.suggest(context.site().span, "use " + std::string(contracts::pytorch::currentStream));
  // A `__host__ __device__` function cannot call PyTorch. Clang marks every lambda as one.
  if (const ir::Function &launcher = *context.site().frame->routine->function;
      launcher.target == ir::Target::Host || launcher.role == ir::Role::Lambda)
    moveTo(draft, context, work, std::string(contracts::pytorch::currentStream));
  draft.neededHeader = ir::Name(contracts::pytorch::streamHeader);
  draft.needsChosenStream = true;
}

/// Work on a stream that is not known, as that of a handle from the caller, may be on the default
/// one, and work on a blocking stream is ordered with it. Moving only the rest off that would break
/// their order, so the operator gets no fix.
void withholdFix(Context &context) {
  Draft &draft = context.report(nullptr, "this work may rely on the default stream");
  draft.check = ir::Name(check_names::defaultStream);
  gatherUnder(draft, context, operatorOf(context.site()));
  draft.isAside = draft.onlyWithholdsFix = true;
}

void checkGivenStream(const Submission &work, ir::Name stream, Context &context) {
  const Frame &entry = entryOf(context.site());
  Draft &draft = context.report(
      nullptr, "{0} uses the caller's memory on the default stream, but {1} is given {2} for it",
      subjectOf(work), quoted(entry.routine->function->name), quoted(stream));
  draft.check = ir::Name(check_names::defaultStream);
  gatherUnder(draft, context, entry);
  // A copy that the host waits for is often meant to come first. And a caller that is in view may
  // pass a blocking stream, which the default one is ordered with.
  draft.isAside =
      work.blocksHost || context.state().hasWaited || llvm::none_of(work.memory, isCallers);
  draft.isLatent = true;
  draft.suggest(context.site().span, "use " + quoted(stream));
  moveTo(draft, context, work, streamGivenTo(context, *context.site().frame).str());
}

} // namespace

void defaultStream(const Event &event, Context &context) {
  const auto *work = std::get_if<Submission>(&event);
  if (work == nullptr)
    return;
  const bool isInOperator = operatorOf(context.site()).routine->function->takesTensors;
  const bool isOwnBlockingStream = work->stream.known && !work->stream.isDefault() &&
                                   work->stream.isDistinct && work->stream.isBlocking;
  if (isInOperator && ((!work->stream.known && !work->isLaunch) || isOwnBlockingStream))
    withholdFix(context);
  // Code that spells out `cudaStreamLegacy` or `cudaStreamPerThread` has made a choice.
  if (!work->stream.known || !work->stream.isDefault() || work->stream.text)
    return;
  // Code that only keeps its own data in tensors is no operator, and nobody chooses its stream.
  const auto *tensor = llvm::find_if(work->memory, [&](const Object *memory) {
    return memory->tensor != nullptr && (isInOperator || givesTensor(context));
  });
  if (tensor != work->memory.end() || isInOperator)
    checkOperator(*work, tensor != work->memory.end() ? *tensor : nullptr, context);
  else if (const ir::Name stream = streamGivenTo(context, entryOf(context.site())))
    checkGivenStream(*work, stream, context);
}

} // namespace cutidy::checks
