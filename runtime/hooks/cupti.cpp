// The driver loads this library when it starts, and CUPTI then shows us every call.

#include "runtime/hooks/dispatch.h"

#include <cupti_callbacks.h>

#include <cstdlib>
#include <dlfcn.h>

namespace cutidy::runtime {
namespace {

/// More than either API has, so that a newer CUPTI's calls are seen too.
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

/// Each callback costs time. A query of the runtime is still watched, to hide the driver calls that
/// it makes, unless it is one of those that programs make around every launch.
bool isWatched(const Api &api) {
  if (api.role == Role::RuntimeLaunch)
    return false;
  return api.role != Role::Query ||
         (!api.isDriver && !api.name.ends_with("LastError") && api.name != "cudaGetDevice" &&
          !api.name.ends_with("CallConfiguration"));
}

class Cupti {
public:
  /// Two copies of CUPTI would compete for the driver, so the program's own comes first.
  Cupti() {
    for (const Module &module : listModules())
      if (library_ == nullptr && module.path.find("/libcupti.so") != std::string::npos)
        library_ = dlopen(module.path.c_str(), RTLD_LAZY);
    const char *path = std::getenv(cuptiVariable);
    if (library_ == nullptr)
      library_ = dlopen(path != nullptr ? path : "libcupti.so.13", RTLD_LAZY);
  }

  /// Empty, or why we cannot.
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
  // Not Inside: what CUPTI frees must leave the heap map.
  if (std::string problem = Cupti().attach(*runtime); !problem.empty())
    runtime->giveUp(std::move(problem));
  return 1;
}

} // namespace cutidy::runtime
