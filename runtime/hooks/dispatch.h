#pragma once

#include "runtime/hooks/runtime.h"

/// Takes a thread's CUDA calls to the checker. The runtime API is built on the driver's, and only
/// the outermost call is the program's.
namespace cutidy::runtime {

struct Outcome {
  int status = 0;
  const void *context = nullptr;
  const char *kernelName = nullptr;
};

void enterCall(Runtime &runtime, const Api &api, const void *arguments);
void leaveCall(Runtime &runtime, const Api &api, const void *arguments, const Outcome &outcome);
void destroyContext(Runtime &runtime, const void *context);

} // namespace cutidy::runtime
