#pragma once

#include "frontend/text/source_scan.h"

#include "frontend/parse/job.h"
#include <set>
#include <string>
#include <vector>

/// Files include the same costly library headers in different orders, mixed with their own.
/// Including these "early headers" first, in a fixed order, lets the files share precompiled
/// headers. This is done even when nothing is precompiled, so that the results are the same.
namespace cutidy::frontend {

/// The headers in `included` that are costly and safe to include first, costliest first.
std::vector<std::string> chooseEarlyHeaders(const std::set<std::string> &included);

/// Whether it is one of the few early headers from the C library, which cost next to nothing.
bool isEarlyCHeader(llvm::StringRef header);

/// Whether the file defines a macro, such as `THRUST_DEVICE_SYSTEM` or `_GNU_SOURCE`, that
/// configures library headers. They must not be moved ahead of such a definition.
bool configuresLibraries(const SourceScan &scan);

/// The same for `copiedLibrary` alone.
bool configuresCopiedLibrary(const SourceScan &scan);

/// Whether a CUDA file has the header before its first line.
bool isGivenToCudaFiles(llvm::StringRef header);

/// Removes from `job.opening` the library headers that will already have been included by then, so
/// that files that differ only in those can share precompiled headers.
void dropRepeats(ParseJob &job);

} // namespace cutidy::frontend
