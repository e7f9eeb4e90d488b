#include "driver/record_store.h"

#include "analysis/ir/archive.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::driver {

namespace {

struct FiledRecord {
  ir::Name file;
  Record record;

  static auto members(auto &s) { return std::tie(s.file, s.record); }
};

} // namespace

void RecordStore::insert(Slots &slots, Slot slot) {
  const std::uint64_t key = slot.record->key;
  slots.emplace(key, std::move(slot));
}

RecordStore::Slots &RecordStore::slotsOf(ir::Name file) {
  const auto [slots, isNew] = files_.try_emplace(file.text());
  if (isNew && shelf_.load)
    if (auto records = ir::deserialise<std::vector<Record>>(shelf_.load(file.text()).value_or("")))
      for (Record &record : *records)
        insert(slots->second, {std::make_shared<Record>(std::move(record))});
  return slots->second;
}

RecordRef RecordStore::recall(std::uint64_t key, const analysis::Routine &entry,
                              analysis::Knowledge &knowledge) {
  llvm::SmallVector<std::pair<Slot *, RecordRef>> candidates;
  std::unique_lock lock(mutex_);
  for (auto &[unused, slot] : llvm::make_range(slotsOf(entry.function->span.file).equal_range(key)))
    candidates.emplace_back(&slot, slot.record);
  lock.unlock();
  for (const auto &[slot, record] : candidates) {
    if (RecordRef current = driver::recall(record, entry, knowledge)) {
      lock.lock();
      slot->isUsed = true;
      slot->record = current;
      return current;
    }
  }
  return nullptr;
}

void RecordStore::add(ir::Name file, RecordRef record) {
  const std::scoped_lock lock(mutex_);
  insert(slotsOf(file), {std::move(record), true, true});
}

void RecordStore::save() {
  const std::scoped_lock lock(mutex_);
  for (auto &[file, slots] : files_) {
    const auto all = llvm::make_second_range(slots);
    if (!shelf_.save || llvm::none_of(all, [](const Slot &slot) { return slot.isNew; }))
      continue;
    // Keep some records that this run did not use: a lint of other paths, or of another branch, may
    // need them.
    constexpr std::size_t leastSpare = 16;
    std::size_t spare =
        leastSpare + llvm::count_if(all, [](const Slot &slot) { return slot.isUsed; });
    std::vector<const Record *> kept;
    for (Slot &slot : all) {
      slot.isNew = false;
      if (slot.isUsed || spare > 0)
        kept.push_back(slot.record.get());
      spare -= !slot.isUsed && spare > 0 ? 1 : 0;
    }
    ir::Writer writer;
    writer.write(kept.size());
    for (const Record *record : kept)
      writer.write(*record);
    shelf_.save(file, writer.take());
  }
}

std::string RecordStore::exportNew() {
  const std::scoped_lock lock(mutex_);
  std::vector<FiledRecord> added;
  for (auto &[file, slots] : files_)
    for (Slot &slot : llvm::make_second_range(slots))
      if (std::exchange(slot.isNew, false))
        added.push_back({ir::Name(file), *slot.record});
  return ir::serialise(added);
}

void RecordStore::import(llvm::StringRef bytes) {
  const std::scoped_lock lock(mutex_);
  for (FiledRecord &filed :
       ir::deserialise<std::vector<FiledRecord>>(bytes).value_or(std::vector<FiledRecord>()))
    insert(slotsOf(filed.file), {std::make_shared<Record>(std::move(filed.record))});
}

} // namespace cutidy::driver
