#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/StringSet.h>

namespace cutidy::frontend {

/// The unqualified names by which a file can link to others, found without parsing. It errs towards
/// listing too many.
struct LinkNames {
  llvm::StringSet<> functions; ///< Every function defined, methods and `static` ones too.
  llvm::StringSet<> defined;   ///< The functions and globals that other files can name.
  llvm::StringSet<> declared;  ///< Its prototypes and `extern` variables.
  bool hasCode = false;        ///< The file has something besides directives.
  /// False if the file's braces do not pair up, as when each branch of an `#if` opens the same
  /// function. The sets are then unreliable, and any word in the file could be such a name.
  bool isComplete = true;
};

LinkNames findLinkNames(llvm::StringRef text);

} // namespace cutidy::frontend
