#pragma once

#include "frontend/project/project.h"
#include "tool/shard/outline.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cutidy::tool {

/// Says, from their text, which files could bear on a name. A *source* is a file that might be
/// parsed, and its *parts* are itself and the project's files that it includes.
class TreeText {
public:
  using Files = std::set<std::string>;

  explicit TreeText(frontend::Project &project);

  const frontend::SourceScan &scan(const std::string &file) { return project_.scan(file); }
  const Outline &outline(const std::string &file);
  [[nodiscard]] static bool isHeader(const std::string &file);
  llvm::ArrayRef<std::string> partsOf(const std::string &source) {
    return project_.plan(source).closure.files;
  }
  /// The sources that have it as a part.
  const Files &includersOf(llvm::StringRef part) { return includers_[part]; }
  /// The parts in which the word stands.
  const Files &mentioning(llvm::StringRef word);
  /// The parts that appear to define a function of this name.
  const Files &defining(llvm::StringRef function) { return definers_[function]; }
  /// The sources with a part that includes a macro, which could name any file.
  const Files &includersOfMacros();
  /// The sources that appear to call this one, or to be called by it.
  Files neighboursOf(const std::string &source);

  /// Whether a part declares a function of this name, or a macro may.
  bool declares(const std::string &source, llvm::StringRef word);
  /// Whether two sources have a part in common in which the word stands.
  bool shareDeclaration(const std::string &first, const std::string &second, llvm::StringRef word);
  /// Whether a call in `caller` could be linked to the function that `callee` defines: they declare
  /// it alike, or no definition of that name is nearer.
  bool mayLink(const std::string &caller, const std::string &callee, llvm::StringRef function);

private:
  frontend::Project &project_;
  std::vector<std::pair<std::string, const frontend::SourceScan *>> parts_;
  llvm::StringMap<Files> includers_;
  llvm::StringMap<Files> definers_;
  llvm::StringMap<Files> mentions_;
  llvm::StringMap<Outline> outlines_;
  std::optional<Files> includersOfMacros_;
};

} // namespace cutidy::tool
