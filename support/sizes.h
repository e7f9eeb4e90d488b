#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <cstdint>
#include <string>

namespace cutidy::support {

/// Reads "500M", "1.5G" or "2 GiB", in powers of 1024. Only 0 needs no unit.
llvm::Expected<std::uint64_t> parseSize(llvm::StringRef text);

/// "500 MiB", "1.5 GiB".
std::string formatSize(std::uint64_t bytes);

} // namespace cutidy::support
