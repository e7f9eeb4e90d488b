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

  /// Empty if that can be no folder. One that a read-only or full disk keeps from being made is a
  /// cache that holds nothing.
  static std::optional<Cache> open(const std::string &folder,
                                   std::uint64_t capacity = defaultCapacity);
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
  void trim() const;

private:
  Cache(std::string folder, std::uint64_t capacity)
      : folder_(std::move(folder)), capacity_(capacity) {}

  std::string folder_;
  std::uint64_t capacity_;
};

} // namespace cutidy::tool
