#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <cstddef>
#include <functional>
#include <string>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cutidy::frontend {

class SourceFileSystem;

/// Stops a parse after the `#include` lines of a file that is being edited. A process that forks
/// there can parse each version of the rest, and gets what a whole parse of that version would.
struct Pause {
  /// Makes the parse go on with the file as it reads now. False, with nothing changed, if the
  /// part that was parsed differs or the file has grown too much.
  using Reload = llvm::function_ref<bool()>;

  std::string file;       ///< Real. The main file or one of its headers.
  std::size_t offset = 0; ///< From `pauseOffset`.
  /// Not called if the parse never reads that far.
  std::function<void(Reload)> whenReached;
};

/// The end of the last `#include` line that ends by `limit`, or 0.
std::size_t pauseOffset(llvm::StringRef text, std::size_t limit);

void watchForPause(clang::Preprocessor &preprocessor, SourceFileSystem &files, const Pause &pause);

} // namespace cutidy::frontend
