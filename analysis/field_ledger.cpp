#include "analysis/field_ledger.h"

namespace cutidy::analysis {

using contracts::Space;

void FieldLedger::recordStore(ir::Name field, const Value &pointer, const State &state,
                              bool distrustUnknown) {
  if (pointer.isNull() || pointer.undefined)
    return;
  Stores &stores = fields_[field];
  const Object *object = state.find(pointer.object);
  const Space space = state.spaceOf(pointer);
  if (space == Space::Device && !stores.allocation.file)
    stores.allocation = object->site.span;
  else if (space == Space::Unknown && object != nullptr && object->loadedFrom)
    stores.copiedFrom.insert(object->loadedFrom);
  else if (space != Space::Device)
    stores.mixed |= space != Space::Unknown || distrustUnknown;
}

void FieldLedger::add(const FieldLedger &other) {
  for (const auto &[field, theirs] : other.fields_) {
    Stores &own = fields_[field];
    own.mixed |= theirs.mixed;
    own.copiedFrom.insert_range(theirs.copiedFrom);
    if (!own.allocation.file)
      own.allocation = theirs.allocation;
  }
}

DeviceFields FieldLedger::deviceFields() const {
  DeviceFields device;
  for (bool grew = true; std::exchange(grew, false);) {
    for (const auto &[field, stores] : fields_) {
      ir::Span allocation = stores.allocation;
      for (const ir::Name source : stores.copiedFrom)
        if (!allocation.file)
          allocation = device.lookup(source);
      if (!stores.mixed && allocation.file)
        grew |= device.try_emplace(field, allocation).second;
    }
  }
  for (bool shrank = true; std::exchange(shrank, false);)
    for (const auto &[field, stores] : fields_)
      if (llvm::any_of(stores.copiedFrom,
                       [&](ir::Name source) { return !device.contains(source); }))
        shrank |= device.erase(field);
  return device;
}

bool FieldLedger::readsAnyOf(const DeviceFields &fields) const {
  return llvm::any_of(unknownReads_, [&](ir::Name field) { return fields.contains(field); });
}

} // namespace cutidy::analysis
