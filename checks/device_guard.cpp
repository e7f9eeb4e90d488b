#include "analysis/memory/join.h"
#include "checks/frameworks/operators.h"
#include "checks/registry.h"
#include "checks/support/wording.h"
#include "contracts/check_names.h"

namespace cutidy::checks {
namespace {

using analysis::Frame;

/// Whether the tensor is on whichever GPU the entry's caller has put it, and nothing has shown that
/// to be the current one.
bool mayBeElsewhere(const Context &context, const Object &memory) {
  const analysis::State &state = context.state();
  const analysis::SymbolInfo &device = context.symbols()[memory.device.symbol()];
  const analysis::Range possible = state.facts.range(memory.device);
  return memory.tensor != nullptr && device.describesTensor && !device.lost &&
         device.evidence->reason == analysis::Reason::UnknownCaller && possible.high > 0 &&
         !possible.isSingle() && state.facts.truth(memory.device - state.device) != false;
}

/// Whether the current device is still the one that the entry was called with.
bool isCallersDevice(const Context &context) {
  const analysis::Symbol device = context.state().device.symbol();
  return device != 0 && context.symbols()[device].definition == analysis::Definition::Input &&
         context.symbols()[device].since <= 1 &&
         context.symbols()[device].evidence->reason == analysis::Reason::UnknownCaller;
}

/// Autograd runs the `backward` of a `torch::autograd::Function` on the gradient's device.
bool isRunByAutograd(const Context &context) {
  const analysis::Routine &entry = *entryOf(context.site()).routine;
  return entry.function->name.text().ends_with("::backward") && entry.function->parameters > 0 &&
         entry.body().locals.front().type.text().starts_with("torch::autograd::AutogradContext");
}

/// The operator's first tensor parameter that is on one of `devices`, if any. The first is most
/// often the data, while Python may have made a later one on the current device.
ir::Name parameterOn(const Context &context, const Frame &call,
                     llvm::ArrayRef<Polynomial> devices) {
  const analysis::State &state = context.state();
  ir::Name reassigned;
  for (const auto [value, parameter] :
       llvm::zip(parametersOf(call, state), call.routine->body().locals)) {
    if (context.program().elementOf(context.type(parameter.type))->kind != ir::TypeKind::Tensor ||
        state.find(value.object) == nullptr)
      continue;
    // The device of an unknown tensor is read out of what its handle points to.
    const Value handle =
        analysis::Join::counterpart(state, value.object, {value.number, analysis::pointerSize});
    if (llvm::any_of(devices, [&](const Polynomial &device) {
          return context.symbols()[device.symbol()].left == state.truthOf(handle);
        }))
      return parameter.name;
    // As after `x = x.contiguous()`.
    if (const Object *description = state.find(handle.object);
        description != nullptr && !reassigned &&
        llvm::any_of(description->contents.cells(), [&](const analysis::Cell &cell) {
          return llvm::is_contained(devices, cell.value.number);
        }))
      reassigned = parameter.name;
  }
  return reassigned;
}

/// Whether a caller has already made a tensor for the current device, or fetched that device's
/// stream. A guard in `call` would leave those on another device than the kernel.
bool comesTooLate(const Context &context, const Frame &call, const analysis::Submission &work) {
  const auto holdsStream = [&](const ir::Local &parameter) {
    return parameter.type.text().contains("CUDAStream") || isStream(context, parameter.type);
  };
  const auto isMadeEarlierOnCurrent = [&](const Object *memory) {
    return memory->tensor != nullptr && memory->device == context.state().device &&
           memory->birth < call.start;
  };
  return llvm::any_of(llvm::ArrayRef(call.routine->body().locals)
                          .take_front(call.routine->function->parameters),
                      holdsStream) ||
         llvm::any_of(work.memory, isMadeEarlierOnCurrent);
}

} // namespace

void deviceGuard(const Event &event, Context &context) {
  const auto *work = std::get_if<analysis::Submission>(&event);
  if (work == nullptr || !work->isLaunch || !isCallersDevice(context) || isRunByAutograd(context))
    return;
  const auto *memory = llvm::find_if(
      work->memory, [&](const Object *each) { return mayBeElsewhere(context, *each); });
  const Frame &call = operatorOf(context.site());
  const ir::Function &function = *call.routine->function;
  // An object is usually tied to the device that it was made on, and the tensors have to follow it.
  if (memory == work->memory.end() || !function.takesTensors || function.role == ir::Role::Method)
    return;
  Draft &draft =
      context.report(nullptr, "{0} launches {1} on {2} without making that tensor's device current",
                     function.role == ir::Role::Lambda ? "the operator" : quoted(function.name),
                     subjectOf(*work), nameOfTensor(**memory));
  draft.check = ir::Name(check_names::deviceGuard);
  draft.blame(siteIn(call, context.site()));
  gatherUnder(draft, context, call);
  draft.isLatent = true; // A caller may hold the guard.
  llvm::SmallVector<Polynomial, 4> devices;
  for (const Object *each : work->memory)
    if (mayBeElsewhere(context, *each))
      devices.push_back(each->device);
  const ir::Name parameter = parameterOn(context, call, devices);
  const bool isStable = llvm::any_of(call.routine->body().locals, [](const ir::Local &local) {
    return local.type.text().contains(contracts::pytorch::stableTensor);
  });
  const std::string guard =
      llvm::formatv(isStable ? contracts::pytorch::stableGuardOf : contracts::pytorch::guardOf,
                    parameter ? parameter.text() : "TENSOR");
  draft.suggest(function.span, "begin the function with: " + guard);
  if (ir::Span start = function.opening;
      parameter && start.length != 0 && !comesTooLate(context, call, *work)) {
    start.offset += start.length;
    start.column += start.length;
    draft.insert(start, "\n" + guard);
    draft.neededHeader = ir::Name(isStable ? contracts::pytorch::stableGuardHeader
                                           : contracts::pytorch::guardHeader);
  }
}

} // namespace cutidy::checks
