#pragma once

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cutidy::frontend {

/// Stops Clang from reading declarations out of the precompiled headers that only code generation
/// or C++ modules need. Call this after the headers are loaded and before parsing.
void readPrefixLazily(clang::CompilerInstance &compiler);

} // namespace cutidy::frontend
