#pragma once

#include "runtime/rules/buffer_rules.h"
#include "runtime/rules/launch_rules.h"
#include "runtime/rules/lifetime_rules.h"

#include <mutex>

namespace cutidy::runtime {

/// Applies the rules to the calls of one process. Callers hold `mutex`, and never across a call
/// into CUDA.
class Checker {
public:
  Checker(Tally &tally, Reporter::Send send)
      : reporter(shadow, tally, std::move(send)), streams(shadow, reporter),
        buffers(shadow, reporter, streams), lifetimes(shadow, reporter, streams),
        launches(shadow, reporter, streams), tally_(tally) {}

  std::timed_mutex mutex;
  Shadow shadow;
  Reporter reporter;
  StreamRules streams;
  BufferRules buffers;
  LifetimeRules lifetimes;
  LaunchRules launches;

  /// This process is the child of one that had used CUDA.
  bool forked = false;

  /// Call before the API call runs. Needed only if its role is `Contract`.
  void enter(Call &call);

  /// Call after the API call, with `call.status` set. For a launch that succeeded, `launches` must
  /// already know the kernel.
  void leave(Call &call);

  /// Records a call that looked up a device variable or unloaded device code. Unlike other calls,
  /// these matter even when nested inside another.
  void recordCode(const Call &call);

  void destroyContext(const void *context, std::string_view function);

private:
  void recordSuccess(Call &call);

  void explainFailure(Call &call);
  void explainDeviceFault(Call &call);

  Tally &tally_;
  bool deviceFaulted_ = false;
};

} // namespace cutidy::runtime
