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
  object->contents = Contents(Background::unknown(symbols_.fresh(Definition::Input, 0, id)));
  describe(*object);
  unchanged_[id] = std::move(object);
  return id;
}

ObjectId World::target(const Polynomial &address, ir::Name field) {
  Symbol symbol = address.symbol();
  if (symbol == 0)
    symbol = symbols_.derived(Definition::Or, address).symbol();
  const auto [entry, isNew] = targets_.try_emplace(symbol);
  if (!isNew)
    return entry->second;
  auto object = llvm::makeIntrusiveRefCnt<Object>();
  object->exists = Polynomial::of(symbol);
  object->loadedFrom = field;
  object->contents = Contents(Background::unknown(object->exists));
  if (const auto known = fieldFacts_.find(field); field && known != fieldFacts_.end()) {
    object->space = known->second.space;
    object->family = known->second.family;
    object->site = {known->second.allocation};
  }
  entry->second = reserve(1);
  unchanged_[entry->second] = std::move(object);
  return entry->second;
}

Object *World::unchanged(ObjectId id) const {
  const auto found = unchanged_.find(id);
  return found == unchanged_.end() ? nullptr : found->second.get();
}

} // namespace cutidy::analysis
