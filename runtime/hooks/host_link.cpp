#include "runtime/hooks/host_link.h"

#include "runtime/hooks/dispatch.h"

#include <cstdio>
#include <map>
#include <unistd.h>

namespace cutidy::runtime {
namespace {

const Api &apiNamed(Runtime &runtime, const char *name) {
  return *withChecker(runtime, [&](Checker & /*checker*/) {
    static auto &apis = *new std::map<std::string, Api, std::less<>>;
    auto found = apis.find(name);
    if (found == apis.end())
      found = apis.emplace(name, describeApi(name)).first;
    return &found->second;
  });
}

} // namespace

CUTIDY_EXPORT void cutidyEnterCall(const char *name, const void *arguments) {
  if (Runtime *runtime = startRuntime()) {
    runtime->attached = true;
    enterCall(*runtime, apiNamed(*runtime, name), arguments);
  }
}

CUTIDY_EXPORT void cutidyLeaveCall(const char *name, const void *arguments, int status,
                                   const char *kernelName) {
  // The host device has a single context, so `runtime` serves as its handle.
  if (Runtime *runtime = instance)
    leaveCall(*runtime, apiNamed(*runtime, name), arguments, {status, runtime, kernelName});
}

CUTIDY_EXPORT void cutidyResetDevice() {
  if (Runtime *runtime = instance)
    destroyContext(*runtime, runtime);
}

CUTIDY_EXPORT void cutidyRefuseCall(const char *name) {
  if (const Runtime *runtime = startRuntime())
    runtime->giveUp(concat("the program calls ", name, ", which the host device does not model"));
  (void)std::fflush(nullptr);
  _exit(notCheckedStatus);
}

} // namespace cutidy::runtime
