#include "analysis/machine/custodian.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::analysis {
namespace {

template <class T>
void addOnce(std::vector<T> &items, const T &item) {
  if (!llvm::is_contained(items, item))
    items.push_back(item);
}

/// Takes a site out of helpers such as `allocate(&pointer)`, to the function that names the field.
Site siteNaming(const FieldKey &key, Site site, const Program &program) {
  const ir::Name wanted = key.owner && !isParameterKey(key.owner) ? key.owner : key.field;
  const auto namesIt = [&](const Routine &routine) {
    return llvm::any_of(routine.function->outline.references, [&](const ir::Reference &reference) {
      const Variable *global = reference.kind == ir::Reference::Kind::Global && !isMemberKey(wanted)
                                   ? program.variable(reference.name, *routine.unit)
                                   : nullptr;
      return (global != nullptr ? global->identity : reference.name) == wanted;
    });
  };
  while (site.frame->caller != nullptr && !namesIt(*site.frame->routine))
    site = {site.frame->call, site.frame->caller};
  return site;
}

} // namespace

FieldKey Custodian::holderOf(const State &state, ObjectId id) const {
  const Object *object = state.find(id);
  return object != nullptr && object->loadedFrom ? FieldKey{object->loadedOwner, object->loadedFrom}
                                                 : holders_.lookup(id);
}

void Custodian::noteStore(const State &state, const Value &address, const Value &pointer,
                          const Site &site) {
  const Object *object = state.find(pointer.object);
  const Object *place = state.find(address.object);
  const FieldKey key{address.owner, address.field};
  if (object == nullptr)
    return;
  if (place != nullptr && place->kind == Object::Kind::Local) {
    if (key.field && object->isResource())
      inLocals_.try_emplace(pointer.object, key);
    return;
  }
  // Either of two places that hold one pointer may be the one that releases it.
  if (const FieldKey first = holderOf(state, pointer.object); first.field) {
    if (first == key || pointer.number != 0)
      return;
    addOnce(custody_.sharedOut, first);
    addOnce(custody_.sharedOut, key);
    return;
  }
  if (!key.field || !object->isResource() || pointer.number != 0 || site.frame == nullptr)
    return;
  holders_[pointer.object] = key;
  std::erase(custody_.released, key);
  // A resource that something else had a hold on first, such as a pool's list, is only borrowed.
  // So is a resource that a caller has made.
  const Site named = siteNaming(key, site, state.world().program());
  const auto alsoHoldsIt = [&](const auto &other) {
    return other.second->kind != Object::Kind::Local &&
           llvm::any_of(other.second->contents.cells(),
                        [&](const Cell &cell) { return cell.value.object == pointer.object; });
  };
  const bool isHeldElsewhere = object->escaped || object->birth < named.frame->start ||
                               llvm::any_of(state.objects(), alsoHoldsIt);
  if (isHeldElsewhere) {
    addOnce(custody_.sharedOut, key);
  } else if (std::ranges::find(custody_.acquired, key, &Acquisition::key) ==
             custody_.acquired.end()) {
    const ir::Function &function = *named.frame->routine->function;
    custody_.acquired.push_back({key, named.span, function.extent, function.name, object->space,
                                 ir::Name(object->family), ir::Name(object->maker)});
  }
}

void Custodian::noteClearing(const State &state, const Value &address) {
  const FieldKey key{address.owner, address.field};
  const Object *place = state.find(address.object);
  const Cell *old = place != nullptr ? place->contents.find(address.number, pointerSize) : nullptr;
  if (old != nullptr && old->value.object == 0)
    return;
  const auto holdsIt = [&](const Cell &cell) {
    return cell.value.object != 0 && (old != nullptr ? cell.value.object == old->value.object
                                                     : holderOf(state, cell.value.object) == key);
  };
  const auto keepsIt = [&](const auto &entry) {
    return entry.second->kind == Object::Kind::Local && entry.first != address.object &&
           llvm::any_of(entry.second->contents.cells(), holdsIt);
  };
  if (llvm::any_of(state.objects(), keepsIt))
    addOnce(custody_.sharedOut, key);
}

void Custodian::noteTakenOut(const Value &pointer) {
  if (const FieldKey key = inLocals_.lookup(pointer.object); key.field)
    addOnce(custody_.sharedOut, key);
}

void Custodian::noteRelease(const State &state, const Value &pointer) {
  noteTakenOut(pointer);
  if (const FieldKey key = holderOf(state, pointer.object); key.field) {
    addOnce(custody_.released, key);
    return;
  }
  const Object *object = state.find(pointer.object);
  custody_.releasesUntraced |= object == nullptr || !object->isResource() || !object->exact;
}

void Custodian::noteEnd(const State &state) {
  noteTakenOut(state.returned);
  llvm::DenseSet<ObjectId> held;
  for (const auto &[id, object] : state.objects()) {
    if (object->kind == Object::Kind::Local)
      continue;
    for (const Cell &cell : object->contents.cells()) {
      const Value &kept = cell.value;
      // Either the address of a pointer member, as after `slots.push_back(&weights)`, or a second
      // pointer to a member's resource, as after `blocks.push_back(weights)`.
      if (kept.field && kept.view != nullptr && kept.view->kind == ir::TypeKind::Pointer)
        addOnce(custody_.sharedOut, {kept.owner, kept.field});
      else if (kept.number == 0 && holders_.contains(kept.object) &&
               !held.insert(kept.object).second)
        addOnce(custody_.sharedOut, holders_.lookup(kept.object));
    }
  }
}

void Custodian::noteHandOver(const State &state, const Value &value) {
  if (value.view != nullptr && value.view->kind == ir::TypeKind::Record)
    addOnce(custody_.exposedClasses, value.view->key);
  if (value.field)
    addOnce(custody_.sharedOut, {value.owner, value.field});
  else if (const FieldKey key = holderOf(state, value.object);
           key.field && value.number == 0 && value.originIf(Origin::Kind::AddressOf) == nullptr)
    addOnce(custody_.sharedOut, key);
}

} // namespace cutidy::analysis
