#include "analysis/field_ledger.h"

namespace cutidy::analysis {

using contracts::Space;

namespace {

bool isEmpty(const FieldFact &fact) {
  return fact.space == Space::Unknown && fact.family.empty();
}

bool isHeaps(const FieldFact &fact) {
  return !fact.family.empty() && Object::isHostFamily(fact.family);
}

} // namespace

bool FieldLedger::Stores::add(const FieldFact &other) {
  if (mixed || isEmpty(other))
    return false;
  if (isEmpty(memory)) {
    memory = other;
    return true;
  }
  // Device and managed memory are released alike, so a field that holds either has a family.
  const Space space = other.space == memory.space ? memory.space : Space::Unknown;
  mixed = other.family != memory.family || (space == Space::Unknown && memory.family.empty());
  return std::exchange(memory.space, space) != space || mixed;
}

void FieldLedger::recordStore(ir::Name field, const Value &pointer, const State &state,
                              bool distrustUnknown) {
  if (pointer.isNull() || pointer.undefined)
    return;
  Stores &stores = fields_[field];
  const Object *object = state.find(pointer.object);
  const Space space = state.spaceOf(pointer);
  const bool isAllocated = object != nullptr && object->kind == Object::Kind::Allocation &&
                           (object->isResource() || !object->family.empty());
  if (isAllocated && space != Space::Unknown) {
    const bool mayBePinned =
        space == Space::Heap && state.world().program().everDoes(contracts::Verb::Pin);
    stores.add({mayBePinned ? Space::Unknown : space, object->family, object->site.span});
  } else if (space == Space::Unknown && object != nullptr && object->loadedFrom) {
    stores.copiedFrom.insert(object->loadedFrom);
  } else {
    stores.mixed |= space != Space::Unknown || distrustUnknown;
  }
}

void FieldLedger::recordCudaUse(const Object &object) {
  if (object.loadedFrom && object.space == Space::Unknown)
    fields_[object.loadedFrom].usedByCuda = true;
}

void FieldLedger::add(const FieldLedger &other) {
  for (const auto &[field, theirs] : other.fields_) {
    Stores &own = fields_[field];
    own.mixed |= theirs.mixed;
    own.usedByCuda |= theirs.usedByCuda;
    own.copiedFrom.insert_range(theirs.copiedFrom);
    own.add(theirs.memory);
  }
}

void FieldLedger::followCopies(Fields &fields, bool distrustEmpty) {
  for (bool changed = true; std::exchange(changed, false);) {
    for (Stores &stores : llvm::make_second_range(fields)) {
      for (const ir::Name name : stores.copiedFrom) {
        const auto *source = fields.find(name);
        // Not every store to a field of heap memory has been looked for.
        if (source == fields.end() || source->second.mixed || isHeaps(source->second.memory) ||
            (distrustEmpty && isEmpty(source->second.memory)))
          changed |= !std::exchange(stores.mixed, true);
        else
          changed |= stores.add(source->second.memory);
      }
    }
  }
}

FieldFacts FieldLedger::fieldFacts() const {
  Fields fields = fields_;
  followCopies(fields, false);
  followCopies(fields, true);
  FieldFacts known;
  for (const auto &[field, stores] : fields)
    if (!stores.mixed && (stores.usedByCuda || !(isEmpty(stores.memory) || isHeaps(stores.memory))))
      known.try_emplace(field, stores.memory);
  return known;
}

bool FieldLedger::readsAnyOf(const FieldFacts &fields) const {
  return llvm::any_of(unknownReads_,
                      [&](ir::Name field) { return !isEmpty(fields.lookup(field)); });
}

} // namespace cutidy::analysis
