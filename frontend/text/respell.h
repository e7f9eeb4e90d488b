#pragma once

#include <string>

namespace cutidy::frontend {

/// Rewrites what Clang would misread, without moving any other byte: launches that an editor spaced
/// out (`k << <1, 1 >> >(p)`), the no-break and zero-width spaces of web pages, and a comment's
/// last character that only looks like a backslash.
void respell(std::string &text);

/// cuRAND's curand_mtgp32_kernel.h declares `blockDim` and `threadIdx` again, with other types than
/// Clang gives them. This blanks those declarations.
void blankRedeclaredBuiltins(std::string &text);

} // namespace cutidy::frontend
