// The CUPTI hook. The driver loads this library at start-up (through CUDA_INJECTION64_PATH), and
// CUPTI then calls us on entry to and exit from each API call.

#include "runtime/hooks/dispatch.h"

#include <cupti_callbacks.h>

#include <cstdlib>
#include <dlfcn.h>

namespace cutidy::runtime {
namespace {

/// More callback IDs than either API has, so that those added by a newer CUPTI are seen too.
constexpr CUpti_CallbackId mostCallbacks = 2048;

using ApiTable = std::array<const Api *, mostCallbacks>;
ApiTable driverApis;
ApiTable runtimeApis;

void onCallback(void *user, CUpti_CallbackDomain domain, CUpti_CallbackId id, const void *data) {
  Runtime &runtime = *static_cast<Runtime *>(user);
  if (domain == CUPTI_CB_DOMAIN_RESOURCE) {
    destroyContext(runtime, static_cast<const CUpti_ResourceData *>(data)->context);
    return;
  }
  const auto &call = *static_cast<const CUpti_CallbackData *>(data);
  const Api &api = *(domain == CUPTI_CB_DOMAIN_DRIVER_API ? driverApis : runtimeApis)[id];
  if (call.callbackSite == CUPTI_API_ENTER) {
    enterCall(runtime, api, call.functionParams);
    return;
  }
  // Some queries return something other than a status.
  const auto *status = static_cast<const int *>(call.functionReturnValue);
  leaveCall(runtime, api, call.functionParams,
            {api.role == Role::Query || status == nullptr ? 0 : *status, call.context,
             api.role == Role::Launch || api.role == Role::LaunchEx ? call.symbolName : nullptr});
}

/// Whether to enable the callback for a function, since each one costs time. Runtime API queries
/// are watched, so that the driver calls they make are not taken for the program's own. The
/// exceptions are the frequent ones around every launch, such as `cudaGetLastError`.
bool isWatched(const Api &api) {
  if (api.role == Role::RuntimeLaunch)
    return false;
  return api.role != Role::Query ||
         (!api.isDriver && !api.name.ends_with("LastError") && api.name != "cudaGetDevice" &&
          !api.name.ends_with("CallConfiguration"));
}

class Cupti {
public:
  /// Loads CUPTI, preferring a copy that the program has loaded: two would compete for the driver.
  Cupti() {
    for (const Module &module : listModules())
      if (library_ == nullptr && module.path.find("/libcupti.so") != std::string::npos)
        library_ = dlopen(module.path.c_str(), RTLD_LAZY);
    const char *path = std::getenv(cuptiVariable);
    if (library_ == nullptr)
      library_ = dlopen(path != nullptr ? path : "libcupti.so.13", RTLD_LAZY);
  }

  /// Subscribes to the callbacks. Returns why that failed, or an empty string on success.
  std::string attach(Runtime &runtime) {
    const auto subscribe = find<decltype(cuptiSubscribe)>("cuptiSubscribe");
    enable_ = find<decltype(cuptiEnableCallback)>("cuptiEnableCallback");
    nameOf_ = find<decltype(cuptiGetCallbackName)>("cuptiGetCallbackName");
    if (subscribe == nullptr || enable_ == nullptr || nameOf_ == nullptr) {
      const char *reason = dlerror();
      return concat("CUPTI cannot be loaded: ", reason != nullptr ? reason : "not a CUPTI library");
    }
    const CUptiResult status = subscribe(&subscriber_, onCallback, &runtime);
    if (status == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED)
      return "CUPTI already has a subscriber, such as a profiler, and allows only one";
    if (status != CUPTI_SUCCESS)
      return concat("CUPTI refuses to attach, with error ", static_cast<int>(status));
    runtime.attached = true;
    watch(CUPTI_CB_DOMAIN_DRIVER_API, driverApis);
    watch(CUPTI_CB_DOMAIN_RUNTIME_API, runtimeApis);
    enable_(1, subscriber_, CUPTI_CB_DOMAIN_RESOURCE, CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING);
    return {};
  }

private:
  template <class Function>
  Function *find(const char *name) {
    return library_ == nullptr ? nullptr : reinterpret_cast<Function *>(dlsym(library_, name));
  }

  void watch(CUpti_CallbackDomain domain, ApiTable &apis) {
    for (CUpti_CallbackId id = 1; id < mostCallbacks; ++id) {
      const char *name = nullptr;
      if (nameOf_(domain, id, &name) != CUPTI_SUCCESS || name == nullptr)
        continue;
      apis[id] = new Api(describeApi(name));
      if (isWatched(*apis[id]))
        enable_(1, subscriber_, domain, id);
    }
  }

  void *library_ = nullptr;
  CUpti_SubscriberHandle subscriber_ = nullptr;
  decltype(cuptiEnableCallback) *enable_ = nullptr;
  decltype(cuptiGetCallbackName) *nameOf_ = nullptr;
};

} // namespace

CUTIDY_EXPORT int InitializeInjection() {
  Runtime *runtime = startRuntime();
  if (runtime == nullptr || runtime->attached)
    return 1;
  // No `Inside` guard here: blocks that CUPTI frees while attaching must be removed from the heap
  // map.
  if (std::string problem = Cupti().attach(*runtime); !problem.empty())
    runtime->giveUp(std::move(problem));
  return 1;
}

} // namespace cutidy::runtime
