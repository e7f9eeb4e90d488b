#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/StringSet.h>

namespace cutidy::frontend {

/// The names by which a file can be linked to others, unqualified. It errs towards too many.
struct LinkNames {
  llvm::StringSet<> functions; ///< All that it defines, methods and `static` ones too.
  llvm::StringSet<> defined;   ///< The functions and globals that other files can name.
  llvm::StringSet<> declared;  ///< Its prototypes and `extern` variables.
  bool hasCode = false;        ///< Anything but directives.
  /// False if its braces do not pair up, as when each branch of an `#if` opens the same function.
  /// Then any of its words could be such a name.
  bool isComplete = true;
};

LinkNames findLinkNames(llvm::StringRef text);

} // namespace cutidy::frontend
