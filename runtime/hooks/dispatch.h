#pragma once

#include "runtime/hooks/runtime.h"

/// Passes a thread's CUDA calls to the checker. Runtime API calls make driver calls of their own,
/// so only the outermost call counts as the program's.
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
