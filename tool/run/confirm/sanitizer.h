#pragma once

#include "tool/run/launch/session.h"

/// Kernels run on the GPU, out of the runtime's sight. NVIDIA's compute-sanitizer sees their
/// accesses.
namespace cutidy::tool {

/// The bad accesses in a log of compute-sanitizer's, as `cuda-kernel-overflow` faults. There is one
/// for each pair of an access and a launch.
std::vector<Report> readSanitizerLog(llvm::StringRef log);

/// Runs the command once more, under compute-sanitizer, and adds what that finds to `result`.
void sanitize(const RunRequest &request, RunResult &result);

} // namespace cutidy::tool
