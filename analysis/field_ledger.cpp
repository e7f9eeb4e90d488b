#include "analysis/field_ledger.h"

namespace cutidy::analysis {

using contracts::Space;

void FieldLedger::Stores::add(const FieldFact &other) {
  if (memory.space == Space::Unknown)
    memory = other;
  mixed |= other.space != Space::Unknown &&
           (other.space != memory.space || other.family != memory.family);
}

void FieldLedger::recordStore(ir::Name field, const Value &pointer, const State &state,
                              bool distrustUnknown) {
  if (pointer.isNull() || pointer.undefined)
    return;
  Stores &stores = fields_[field];
  const Object *object = state.find(pointer.object);
  const Space space = state.spaceOf(pointer);
  if (object != nullptr && object->isResource() && space != Space::Unknown)
    stores.add({space, object->family, object->site.span});
  else if (space == Space::Unknown && object != nullptr && object->loadedFrom)
    stores.copiedFrom.insert(object->loadedFrom);
  else
    stores.mixed |= space != Space::Unknown || distrustUnknown;
}

void FieldLedger::add(const FieldLedger &other) {
  for (const auto &[field, theirs] : other.fields_) {
    Stores &own = fields_[field];
    own.mixed |= theirs.mixed;
    own.copiedFrom.insert_range(theirs.copiedFrom);
    own.add(theirs.memory);
  }
}

FieldFacts FieldLedger::fieldFacts() const {
  FieldFacts known;
  for (bool grew = true; std::exchange(grew, false);) {
    for (const auto &[field, stores] : fields_) {
      FieldFact memory = stores.memory;
      for (const ir::Name source : stores.copiedFrom)
        if (memory.space == Space::Unknown)
          memory = known.lookup(source);
      if (!stores.mixed && memory.space != Space::Unknown)
        grew |= known.try_emplace(field, memory).second;
    }
  }
  for (bool shrank = true; std::exchange(shrank, false);)
    for (const auto &[field, stores] : fields_)
      if (llvm::any_of(stores.copiedFrom, [&](ir::Name source) {
            return known.lookup(source).space != known.lookup(field).space;
          }))
        shrank |= known.erase(field);
  return known;
}

bool FieldLedger::readsAnyOf(const FieldFacts &fields) const {
  return llvm::any_of(unknownReads_, [&](ir::Name field) { return fields.contains(field); });
}

} // namespace cutidy::analysis
