#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/StringSet.h>

#include <string>
#include <vector>

namespace cutidy::frontend {

/// Tells which folders the `.gitignore` files of a tree leave out, with or without a repository.
/// A user's own excludes do not count, so that a tree is the same on every machine.
class IgnoredFolders {
public:
  /// For a search of `top`. If that is ignored itself, the files above it have no say.
  explicit IgnoredFolders(std::string top);

  /// Not if git tracks a file in it all the same. Its parents below `top` must not be ignored.
  bool contains(llvm::StringRef folder);

private:
  struct Pattern {
    std::vector<std::string> parts; ///< Globs of one name each, or `**`.
    bool negated = false;
    bool foldersOnly = false;

    [[nodiscard]] bool matches(llvm::StringRef relative) const;
  };

  static std::vector<Pattern> parse(llvm::StringRef text);
  const std::vector<Pattern> &patternsIn(llvm::StringRef folder);
  bool isMatched(llvm::StringRef folder);
  bool isTracked(llvm::StringRef folder);

  std::string highest_; ///< No `.gitignore` above this is read.
  llvm::StringMap<std::vector<Pattern>> patterns_;
  llvm::StringMap<llvm::StringSet<>> tracked_; ///< Each repository's folders, relative to it.
};

} // namespace cutidy::frontend
