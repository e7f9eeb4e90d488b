#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/JSON.h>

#include <string>

/// The JSON files that users keep. Each starts with its format and that format's version.
namespace cutidy::report {

struct StoredFormat {
  llvm::StringRef noun;   ///< The `format` member is "cutidy-" and this.
  llvm::StringRef option; ///< The one that writes such a file.
  int version = 0;        ///< The one that is written, and the newest that is read.

  [[nodiscard]] std::string write(llvm::function_ref<void(llvm::json::OStream &)> members) const;

  /// An error's message goes after the file's name: "is not a ...".
  llvm::Error
  read(llvm::StringRef bytes,
       llvm::function_ref<bool(const llvm::json::Value &, llvm::json::Path)> members) const;
};

} // namespace cutidy::report
