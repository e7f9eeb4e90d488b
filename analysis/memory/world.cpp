#include "analysis/memory/world.h"

namespace cutidy::analysis {

ObjectId World::createdNow(std::uint64_t part) {
  const auto [entry, isNew] = created_.try_emplace({now_, part});
  if (isNew)
    entry->second = reserve(1);
  return entry->second;
}

ObjectId World::fixed(const void *identity, llvm::function_ref<void(Object &)> describe) {
  if (const ObjectId known = fixed_.lookup(identity); known != 0)
    return known;
  const ObjectId id = fixed_[identity] = reserve(1);
  auto object = llvm::makeIntrusiveRefCnt<Object>();
  describe(*object);
  const Evidence why{Reason::UnknownGlobal, object->site.span, object->name};
  object->contents =
      Contents(Background::unknown(symbols_.fresh(Definition::Input, 0, id, {}, why)));
  unchanged_[id] = std::move(object);
  return id;
}

Polynomial World::lostWith(const Polynomial &cause, Reason otherwise, std::int64_t part) {
  const Evidence &known = symbols_.evidenceOf(cause);
  return lost(known.reason != Reason::None ? known : here(otherwise), part);
}

FieldFact World::factAbout(const FieldKey &source, Twin twin) const {
  if (!usesFieldFacts_ || !source.field || twin == Twin::Outer)
    return {};
  const FieldFact own = source.owner ? program_.fieldFact(source) : FieldFact();
  const FieldFact fact =
      !own.isEmpty() || twin == Twin::Owner ? own : program_.fieldFact({.field = source.field});
  return fact.holdsInEntry(callsCuda_) ? fact : FieldFact();
}

ObjectId World::target(const Polynomial &address, const FieldKey &source, Twin twin) {
  const ir::Name field = source.field;
  Symbol symbol = address.symbol();
  if (symbol == 0)
    symbol = symbols_.derived(Definition::Or, address).symbol();
  // Two classes with one base can each have a pointer field at the same offset. A path that
  // downcasts to one class must not get the object that was made up for the other's field.
  std::pair key(symbol, ir::Name());
  if (const Object *first = unchanged(targets_.lookup(key));
      first != nullptr && field && first->loadedFrom && first->loadedFrom != field)
    key.second = field;
  const auto [entry, isNew] = targets_.try_emplace(key);
  if (!isNew)
    return entry->second;

  auto object = llvm::makeIntrusiveRefCnt<Object>();
  object->exists = Polynomial::of(symbol);
  object->loadedFrom = field;
  object->loadedOwner = source.owner;
  object->contents = Contents(Background::unknown(object->exists));
  object->evidence = symbols_.evidenceOf(address);
  if (object->evidence.reason == Reason::None)
    object->evidence = here(Reason::Arithmetic);
  else if (field && !object->evidence.wasLostOnTheWay())
    object->evidence =
        here(isMemberKey(field) ? Reason::UnknownField : Reason::UnknownGlobal, field);
  if (const contracts::Space space = contracts::spaceOfField(field.text());
      space != contracts::Space::Unknown) {
    object->space = space;
    object->evidence = here(Reason::Contract, field);
  } else if (const FieldFact fact = factAbout(source, twin); !fact.isEmpty()) {
    object->assume(fact, field);
  }
  entry->second = reserve(1);
  unchanged_[entry->second] = std::move(object);
  return entry->second;
}

const TensorMemory *World::commonTo(const TensorMemory &first, const TensorMemory &second) {
  if (first.type == second.type && first.dense == second.dense)
    return &first;
  return keep({.name = first.name,
               .type = first.type == second.type ? first.type : nullptr,
               .dense = first.dense == second.dense ? first.dense : Polynomial::unknown()});
}

bool World::wasOnlyBorrowed(ObjectId id) const {
  return llvm::all_of(loans_.lookup(id), [&](llvm::ArrayRef<ObjectId> companions) {
    return llvm::all_of(companions, [&](ObjectId other) { return released_.contains(other); });
  });
}

Object *World::unchanged(ObjectId id) const {
  const auto found = unchanged_.find(id);
  return found == unchanged_.end() ? nullptr : found->second.get();
}

} // namespace cutidy::analysis
