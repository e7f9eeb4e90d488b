#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace cutidy::report {

/// Check names in clang-tidy's notation: `-*,cuda-pitch,cuda-size-*`. The last match decides.
class GlobList {
public:
  struct Glob {
    std::string pattern;
    bool positive = true;

    [[nodiscard]] bool matches(llvm::StringRef name) const;
  };

  explicit GlobList(llvm::StringRef text);

  /// Whether a check is enabled. `otherwise` is the answer for a name that no glob matches.
  [[nodiscard]] bool contains(llvm::StringRef name, bool otherwise = false) const;
  [[nodiscard]] const std::vector<Glob> &globs() const { return globs_; }

private:
  std::vector<Glob> globs_;
};

} // namespace cutidy::report
