#include "runtime/hooks/dispatch.h"

#include "runtime/hooks/driver.h"

namespace cutidy::runtime {
namespace {

thread_local Call outermost;

bool isLaunch(const Api &api) {
  return api.role == Role::Launch || api.role == Role::LaunchEx;
}

void finish(Runtime &runtime, Call &call) {
  const void *kernel =
      isLaunch(call.api()) && call.status == 0 ? decodeLaunch(call).kernel : nullptr;
  const bool done = withChecker(runtime, [&](Checker &checker) {
    if (kernel != nullptr && !checker.launches.knows(kernel))
      return false;
    checker.leave(call);
    return true;
  });
  if (done)
    return;
  // This is the kernel's first launch, so ask the driver for its parameter sizes. Do that without
  // the checker's lock, which the driver's other threads may be waiting for.
  const Inside inside;
  ParameterSizes sizes =
      runtime.tally.settings.hostDevice ? std::nullopt : driver::parameterSizes(kernel);
  withChecker(runtime, [&](Checker &checker) {
    checker.launches.addKernel(kernel, call.kernelName, std::move(sizes));
    checker.leave(call);
  });
}

void setOutcome(Call &call, const Outcome &outcome) {
  call.status = outcome.status;
  call.context = outcome.context;
  call.kernelName = outcome.kernelName;
}

} // namespace

void enterCall(Runtime &runtime, const Api &api, const void *arguments) {
  if (thisThread.inside || thisThread.depth++ != 0)
    return;
  outermost = Call(api, arguments);
  thisThread.call = &outermost;
  if (api.role == Role::Contract)
    withChecker(runtime, [](Checker &checker) { checker.enter(outermost); });
}

void leaveCall(Runtime &runtime, const Api &api, const void *arguments, const Outcome &outcome) {
  // Depth 0 means that the call began before we attached, so `enterCall` never saw it.
  if (thisThread.inside || thisThread.depth == 0)
    return;
  if (--thisThread.depth == 0) {
    thisThread.call = nullptr;
    setOutcome(outermost, outcome);
    if (api.role == Role::Query)
      runtime.tally.callsChecked.fetch_add(1, std::memory_order_relaxed);
    else
      finish(runtime, outermost);
    return;
  }
  if (api.role == Role::Contract || api.role == Role::Neutral || api.role == Role::Harmless ||
      outcome.status != 0)
    return;
  Call nested(api, arguments);
  setOutcome(nested, outcome);
  withChecker(runtime, [&](Checker &checker) { checker.recordCode(nested); });
}

void destroyContext(Runtime &runtime, const void *context) {
  const Call *call = thisThread.call;
  if (!thisThread.inside)
    withChecker(runtime, [&](Checker &checker) {
      checker.destroyContext(context, call != nullptr ? std::string_view(call->api().name)
                                                      : "the end of its context");
    });
}

} // namespace cutidy::runtime
