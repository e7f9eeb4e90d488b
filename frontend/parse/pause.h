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
  /// Swaps in the file's current text, for the parse to continue with. Returns false, with nothing
  /// changed, if the part already parsed differs or the file has grown too much.
  using Reload = llvm::function_ref<bool()>;

  std::string file;       ///< Real path of the main file or one of its headers.
  std::size_t offset = 0; ///< From `pauseOffset`.
  /// Called when the parse reaches `offset`, which it may never do.
  std::function<void(Reload)> whenReached;
};

/// Where to pause: the end of the last `#include` line that ends within `limit` bytes, or 0.
std::size_t pauseOffset(llvm::StringRef text, std::size_t limit);

void watchForPause(clang::Preprocessor &preprocessor, SourceFileSystem &files, const Pause &pause);

} // namespace cutidy::frontend
