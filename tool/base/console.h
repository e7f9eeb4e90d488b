#pragma once

#include <llvm/ADT/Twine.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/raw_ostream.h>

#include <optional>

namespace cutidy::tool {

inline constexpr int exitClean = 0;
inline constexpr int exitFindings = 1;
inline constexpr int exitCouldNotDo = 2;

/// Prints "cutidy: error: ..." on standard error, and returns `exitCouldNotDo`.
int fail(const llvm::Twine &message);
int fail(llvm::Error error);

/// Whether to colour `out`: the user's choice if there is one; otherwise only on a terminal, and
/// only if NO_COLOR is not set.
bool wantsColor(const llvm::raw_ostream &out, std::optional<bool> choice);

/// Flushes standard output. Returns `status`, or a failure status if the output could not be
/// written.
int finishOutput(int status);

} // namespace cutidy::tool
