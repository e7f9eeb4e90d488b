#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <optional>
#include <string>

namespace cutidy::tool {

/// A folder of entries that several runs may share. Nothing depends on it: an entry that is damaged
/// is a miss, and one that cannot be written is dropped.
class Cache {
public:
  static constexpr std::uint64_t defaultCapacity = std::uint64_t{2} << 30U;

  /// Empty if the folder cannot be made.
  static std::optional<Cache> open(const std::string &folder);
  /// Empty if the user has no home.
  static std::string defaultFolder();

  /// The name of the entry for all that `description` spells out.
  static std::string keyFor(llvm::StringRef description);

  [[nodiscard]] std::optional<std::string> load(llvm::StringRef key) const;
  void store(llvm::StringRef key, llvm::StringRef bytes) const;

  /// For a file that is kept beside an entry.
  [[nodiscard]] std::string pathOf(llvm::StringRef key) const;
  [[nodiscard]] bool isWritable() const;

  /// Removes what was used longest ago, until the rest fits. Other people's files are left alone.
  void trim(std::uint64_t capacity = defaultCapacity) const;

private:
  explicit Cache(std::string folder) : folder_(std::move(folder)) {}

  std::string folder_;
};

} // namespace cutidy::tool
