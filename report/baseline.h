#pragma once

#include "report/document.h"

#include <llvm/Support/Error.h>

namespace cutidy::report {

/// Findings that were accepted. It holds no line numbers and no messages, since those change.
struct Baseline {
  struct Key {
    std::string file; ///< Relative to `base`, if it is inside it.
    std::string check;
    std::string code;
    // These only tell which of several findings with the same code is the old one.
    std::string function;
    std::string previous;
    std::string next;

    auto operator<=>(const Key &) const = default;
  };

  std::string base;
  std::map<Key, std::uint64_t> counts;

  /// An error's message goes after the file's name.
  static llvm::Expected<Baseline> parse(llvm::StringRef bytes, std::string base);
  [[nodiscard]] std::string format() const;

  void add(llvm::ArrayRef<Entry> entries);

  /// Takes out of both `entries` and this baseline what they have in common.
  void cancel(std::vector<Entry> &entries);

  [[nodiscard]] std::string pathOf(const Key &key) const;
};

} // namespace cutidy::report
