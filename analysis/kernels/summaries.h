#pragma once

#include "analysis/machine/kernel_summary.h"

#include <map>
#include <mutex>

namespace cutidy::analysis {

/// Summarises each kernel once, on whichever thread first launches it.
class KernelSummaries : public KernelSource {
public:
  const KernelSummary &summaryOf(const Routine &kernel, const Program &user) override;

private:
  struct Slot {
    std::once_flag done;
    std::optional<Program> program; ///< Holds the summary's dependencies; see `Read`.
    KernelSummary summary;
  };

  std::mutex mutex_;
  std::map<const Routine *, Slot> slots_;
};

} // namespace cutidy::analysis
