#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <string>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cutidy::frontend {

/// Keeps these macros as their first `#define` or `#undef` leaves them.
/// `names` must outlive the preprocessor.
void pinMacros(clang::Preprocessor &preprocessor, llvm::ArrayRef<std::string> names);

} // namespace cutidy::frontend
