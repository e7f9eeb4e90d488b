#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/JSON.h>

#include <string>

/// The JSON files that users keep. Each starts with its format and that format's version.
namespace cutidy::report {

struct StoredFormat {
  llvm::StringRef noun;   ///< "report" for a file whose `format` is "cutidy-report".
  llvm::StringRef option; ///< The command-line option that writes such a file.
  int version = 0;        ///< The version that is written, and the newest that can be read.

  [[nodiscard]] std::string write(llvm::function_ref<void(llvm::json::OStream &)> members) const;

  /// Checks the format and version, then calls `members` to read the rest. An error's message is
  /// worded to follow the file's name: "is not a ...".
  llvm::Error
  read(llvm::StringRef bytes,
       llvm::function_ref<bool(const llvm::json::Value &, llvm::json::Path)> members) const;
};

} // namespace cutidy::report
