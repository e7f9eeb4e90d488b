#pragma once

#include "contracts/launch_limits.h"
#include "runtime/rules/reporter.h"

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

/// For a call whose role is Launch or LaunchEx.
Launch decodeLaunch(const Call &call);

/// The size of each of a kernel's parameters, where the driver will say.
using ParameterSizes = std::optional<std::vector<std::size_t>>;

/// The checks of kernel launches. A kernel may be given a host pointer that it never follows, so
/// such a pointer is only a suspect until the device faults.
class LaunchRules {
public:
  LaunchRules(Shadow &shadow, Reporter &reporter) : shadow_(shadow), reporter_(reporter) {}

  [[nodiscard]] bool knows(const void *kernel) const { return kernels_.contains(kernel); }
  void addKernel(const void *kernel, const char *name, ParameterSizes sizes);
  void forgetKernels();

  void explainFailure(Call &call, const Launch &launch);

  /// The kernel must be known.
  void recordSuccess(Call &call, const Launch &launch);

  /// All work on the stream has ended well; on every stream, if none is given.
  void acquit(std::optional<Stream> stream);

  /// The device has faulted. False if no launch is under suspicion.
  bool convict();

  /// Empty before the first launch.
  [[nodiscard]] std::string_view lastKernel() const;

private:
  struct Kernel {
    std::string text;
    ParameterSizes sizes;
    unsigned suspicions = 0;
  };

  struct Argument {
    std::size_t number = 0; ///< From 1.
    bool isWhole = false;   ///< Rather than a member of a struct, or its padding.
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
  void suspect(Kernel &kernel, Stream stream, const Argument &argument, Fault fault);

  Shadow &shadow_;
  Reporter &reporter_;
  std::unordered_map<const void *, Kernel> kernels_;
  const Kernel *lastKernel_ = nullptr;
  std::deque<Suspect> suspects_;
};

} // namespace cutidy::runtime
