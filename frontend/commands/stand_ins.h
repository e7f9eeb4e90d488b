#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace cutidy::frontend {

/// The file in `folder` that stands in for the header `name`, or empty if none does. A library such
/// as ATen has thousands of headers, so one `any_header.h` serves all that its folder lacks.
std::string standInFor(llvm::StringRef folder, llvm::StringRef name);

} // namespace cutidy::frontend
