#pragma once

#include "checks/launches/proof.h"
#include "driver/analysis.h"

namespace cutidy::driver {

/// What was shown of one launch in the source, over all the paths and callers that get to it.
struct LaunchBounds {
  ir::Span launch;
  checks::BoundsProof proof;
};

/// Tries to show that the wanted launches keep within their buffers. That asks more of the solver
/// than finding faults does, so it is done only on request, by running the `entries` again.
std::vector<LaunchBounds> proveLaunches(Analysis &analysis, llvm::ArrayRef<Entry> entries,
                                        llvm::function_ref<bool(const ir::Span &)> isWanted);

/// The same for the launch that starts at this offset of the file, if there is one.
std::optional<LaunchBounds> proveLaunchAt(Analysis &analysis, llvm::StringRef file,
                                          unsigned offset);

} // namespace cutidy::driver
