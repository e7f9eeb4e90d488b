#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <optional>
#include <string>

namespace cutidy::tool {

/// A folder of cache entries that concurrent runs may share. Results never depend on it: a damaged
/// entry is a miss, and one that cannot be written is dropped.
class Cache {
public:
  static constexpr std::uint64_t defaultCapacity = std::uint64_t{2} << 30U;

  /// Opens the cache, creating its folder. If a read-only or full disk prevents that, gives a cache
  /// that always misses. Empty if the path cannot be a folder at all.
  static std::optional<Cache> open(const std::string &folder,
                                   std::uint64_t capacity = defaultCapacity);
  /// The user's cache folder plus "cutidy"; empty if the user has no home folder.
  static std::string defaultFolder();

  /// Hashes `description`, which must cover everything that an entry depends on, into a key.
  static std::string keyFor(llvm::StringRef description);

  [[nodiscard]] std::optional<std::string> load(llvm::StringRef key) const;
  void store(llvm::StringRef key, llvm::StringRef bytes) const;

  /// The path for a key, also used for files kept next to the entries, such as precompiled headers.
  [[nodiscard]] std::string pathOf(llvm::StringRef key) const;
  [[nodiscard]] bool isWritable() const;

  /// Removes the least recently used entries until the rest fit the capacity. Files that are not
  /// cutidy's are left alone.
  void trim() const;

private:
  Cache(std::string folder, std::uint64_t capacity)
      : folder_(std::move(folder)), capacity_(capacity) {}

  std::string folder_;
  std::uint64_t capacity_;
};

} // namespace cutidy::tool
