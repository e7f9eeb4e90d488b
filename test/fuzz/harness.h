#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

/// A fuzzer defines `seeds` and `check`. Its corpus is the folder that it is given last.
namespace cutidy::fuzz {

std::vector<std::string> seeds();
void check(llvm::StringRef input);

/// Stops the fuzzer, which then keeps the input.
void require(bool holds, const char *property);

/// An empty folder of this process's own.
const std::string &scratchFolder();

} // namespace cutidy::fuzz
