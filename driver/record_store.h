#pragma once

#include "driver/record.h"

#include <functional>
#include <map>
#include <mutex>
#include <optional>

namespace cutidy::driver {

/// Keeps records from one lint to the next, and from one copy of a header's function to the next.
/// They are filed by the source that the entry is written in. Any thread may use it.
class RecordStore {
public:
  /// Loads and saves each file's records between runs.
  struct Shelf {
    std::function<std::optional<std::string>(llvm::StringRef file)> load;
    std::function<void(llvm::StringRef file, llvm::StringRef bytes)> save;
  };

  RecordStore() = default;
  explicit RecordStore(Shelf shelf) : shelf_(std::move(shelf)) {}

  /// A record with this key that is still valid for the entry, or null.
  RecordRef recall(std::uint64_t key, const analysis::Routine &entry,
                   analysis::Knowledge &knowledge);
  void add(ir::Name file, RecordRef record);

  /// Saves the records of each file that has new ones, through the `Shelf`.
  void save();
  /// The records added since the last call or `save`, for `import` in another process.
  std::string exportNew();
  void import(llvm::StringRef bytes);

private:
  struct Slot {
    RecordRef record;
    bool isUsed = false;
    bool isNew = false;
  };
  using Slots = std::multimap<std::uint64_t, Slot>;

  static void insert(Slots &slots, Slot slot);
  Slots &slotsOf(ir::Name file);

  Shelf shelf_;
  std::mutex mutex_;
  std::map<llvm::StringRef, Slots> files_;
};

} // namespace cutidy::driver
