#pragma once

#include "report/finding.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>

namespace cutidy::report {

/// The fixes that can be made together. Of two that overlap the first is taken, and an edit that
/// several findings ask for is made once.
class FixPlan {
public:
  explicit FixPlan(llvm::ArrayRef<Finding> findings);

  [[nodiscard]] bool includes(const Finding &finding) const;
  [[nodiscard]] const std::map<std::string, std::set<Edit>> &editsByFile() const { return edits_; }

  /// Applies the fixes, after checking that every file is writable and unchanged since it was
  /// parsed. `parsedDigest` gives the `support::digest` that a file's bytes had then.
  llvm::Error apply(const std::function<std::uint64_t(llvm::StringRef)> &parsedDigest) const;

private:
  std::map<std::string, std::set<Edit>> edits_;
};

/// A file's bytes after the edits, in the same encoding and with the same line ends.
llvm::Expected<std::string> applyEdits(llvm::StringRef bytes, const std::set<Edit> &edits);

/// An edit that begins with a line end adds a statement after an opening brace. This lays it out as
/// the next one in `text` is.
void indentNewStatement(Edit &edit, llvm::StringRef text);

} // namespace cutidy::report
