#pragma once

#include "tool/run/symbols/symboliser.h"

#include <llvm/ADT/ArrayRef.h>

#include <vector>

namespace cutidy::tool {

/// The frames in the user's own source, innermost first: not the standard library's, the toolkit's,
/// or those that nvcc generates. If none has a source, the frames in the user's own binaries.
std::vector<SourceFrame> ownFrames(llvm::ArrayRef<SourceFrame> frames);

/// The file name of the library, such as cuBLAS, that made the call at the top of `frames`, if any.
llvm::StringRef callingCudaLibrary(llvm::ArrayRef<SourceFrame> frames);

} // namespace cutidy::tool
