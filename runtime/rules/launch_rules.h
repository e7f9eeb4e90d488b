#pragma once

#include "contracts/launch_limits.h"
#include "runtime/rules/stream_rules.h"

#include <deque>
#include <unordered_map>

namespace cutidy::runtime {

struct Launch {
  const void *kernel = nullptr;
  contracts::Dimensions grid{};
  contracts::Dimensions block{};
  std::size_t sharedBytes = 0;
  Stream stream = 0;
  void *const *arguments = nullptr;
};

/// Extracts a launch's arguments. The call's role must be `Launch` or `LaunchEx`.
Launch decodeLaunch(const Call &call);

/// The size of each of a kernel's parameters; empty if the driver cannot tell.
using ParameterSizes = std::optional<std::vector<std::size_t>>;

/// The checks of kernel launches. A kernel may be given a host pointer that it never dereferences,
/// so such a launch is only recorded as a suspect, and is reported if the device then faults.
class LaunchRules {
public:
  LaunchRules(Shadow &shadow, Reporter &reporter, StreamRules &streams)
      : shadow_(shadow), reporter_(reporter), streams_(streams) {}

  [[nodiscard]] bool knows(const void *kernel) const { return kernels_.contains(kernel); }
  void addKernel(const void *kernel, const char *name, ParameterSizes sizes);
  void forgetKernels();

  void explainFailure(Call &call, const Launch &launch);

  /// Checks a launch's arguments. `addKernel` must have been called for its kernel.
  void recordSuccess(Call &call, const Launch &launch);

  /// Drops the suspects on `stream`, whose work has finished without a fault; or on all streams if
  /// none is given.
  void acquit(std::optional<Stream> stream);

  /// Call when the device has faulted. Reports the likeliest suspect, or returns false if there is
  /// none.
  bool convict();

  /// The last kernel launched, as named in messages. Empty before the first launch.
  [[nodiscard]] std::string_view lastKernel() const;

private:
  struct Kernel {
    std::string text;
    ParameterSizes sizes;
    unsigned suspicions = 0;
  };

  struct Argument {
    std::size_t number = 0; ///< From 1.
    bool isWhole = false;   ///< The word is the whole argument, not part of a struct.
    Address word = 0;
  };

  struct Suspect {
    Fault fault;
    Trace trace;
    Stream stream = 0;
    bool isWhole = false;
  };

  void examine(Call &call, Kernel &kernel, const StreamUse &use, const Argument &argument);
  void examineBlock(Call &call, Kernel &kernel, const StreamUse &use, const Argument &argument,
                    Block &block);
  [[nodiscard]] bool maySuspect(const Kernel &kernel) const;
  void suspect(Kernel &kernel, const Argument &argument, Fault fault);

  Shadow &shadow_;
  Reporter &reporter_;
  StreamRules &streams_;
  Stream stream_ = 0; ///< Of the launch that is being examined.
  std::unordered_map<const void *, Kernel> kernels_;
  const Kernel *lastKernel_ = nullptr;
  std::deque<Suspect> suspects_;
};

} // namespace cutidy::runtime
