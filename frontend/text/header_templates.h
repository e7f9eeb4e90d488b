#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

/// A build makes `config.h` from `config.h.in` or `config.h.cmake`. In a fresh checkout there is
/// only the template, which then stands in for the header.
namespace cutidy::frontend {

/// The variable that replaces each `@VALUE@` in a template. Reading it gives an unknown number. The
/// name is as short as the shortest placeholder, so that no offset in the file changes.
inline constexpr llvm::StringLiteral configuredValue = "__V";

/// The path without its template suffix, or empty if it is not a header's template.
llvm::StringRef headerMadeFrom(llvm::StringRef path);

/// Turns a template into C, in place and at the same length. Every `#cmakedefine` is off, except
/// one such as `USE_CUDA`.
void configureTemplate(std::string &text);

} // namespace cutidy::frontend
