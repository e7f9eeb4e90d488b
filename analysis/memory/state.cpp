#include "analysis/memory/state.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace cutidy::analysis {

using contracts::Space;

namespace {

void keepCommonTensor(World &world, Object &into, const Object &other) {
  if (into.tensor == nullptr)
    return;
  into.tensor = other.tensor != nullptr ? world.commonTo(*into.tensor, *other.tensor) : nullptr;
  if (other.device != into.device)
    into.device = Polynomial::unknown();
}

} // namespace

State::Objects::const_iterator State::position(ObjectId id) const {
  return llvm::partition_point(objects_, [&](const auto &entry) { return entry.first < id; });
}

bool State::has(ObjectId id) const {
  const auto found = position(id);
  return found != objects_.end() && found->first == id;
}

const Object *State::find(ObjectId id) const {
  if (id == 0)
    return nullptr;
  const auto found = position(id);
  return found != objects_.end() && found->first == id ? found->second.get()
                                                       : world_->unchanged(id);
}

void State::put(ObjectId id, ObjectRef object) {
  const auto found = objects_.begin() + (position(id) - objects_.begin());
  if (found != objects_.end() && found->first == id)
    found->second = std::move(object);
  else
    objects_.emplace(found, id, std::move(object));
}

Object &State::create(ObjectId id) {
  auto object = llvm::makeIntrusiveRefCnt<Object>();
  object->birth = world_->now();
  object->device = device;
  put(id, object);
  return *object;
}

Object &State::edit(ObjectId id) {
  const auto found = position(id);
  if (found != objects_.end() && found->first == id && found->second.useCount() == 1)
    return *found->second;
  const Object *shared = find(id);
  if (shared == nullptr) {
    Object &unknown = create(id);
    unknown.evidence = world_->here(Reason::Released);
    unknown.contents = Contents(Background::unknown(world_->lost(Reason::Released, id)));
    return unknown;
  }
  auto own = llvm::makeIntrusiveRefCnt<Object>(*shared);
  put(id, own);
  return *own;
}

void State::remove(ObjectId first, std::size_t count) {
  objects_.erase(position(first), position(first + count));
}

void State::noteDrop(const Value &held, Drop drop) {
  constexpr std::size_t mostDrops = 256;
  const Object *object = has(held.object) ? find(held.object) : nullptr;
  if (object == nullptr || object->kind == Object::Kind::Local || object->released ||
      (!object->isResource() && object->contents.cells().empty()))
    return;
  if (drops_.size() == mostDrops)
    drops_.erase(drops_.begin(), drops_.begin() + mostDrops / 2);
  drop.object = held.object;
  drops_.push_back(drop);
}

void State::noteDrops(const Object &holder, const Drop &drop) {
  for (const Cell &cell : holder.contents.cells())
    if (cell.value.object != 0)
      noteDrop(cell.value, drop);
}

/// Gives each loss the last of the drops whose pointer led to it.
void State::explainLosses(llvm::ArrayRef<Drop> drops) {
  if (lost.empty())
    return;
  llvm::DenseMap<ObjectId, const Drop *> latest;
  for (const Drop &drop : drops)
    visitReachable(Value::at(drop.object),
                   [&](ObjectId id, const Object &) { latest[id] = &drop; });
  for (Loss &loss : lost)
    if (const Drop *drop = latest.lookup(loss.id))
      loss.drop = *drop;
}

void State::collectGarbage() {
  const std::vector<Drop> drops = std::exchange(drops_, {});
  llvm::BitVector reached(objects_.size());
  llvm::SmallVector<const Object *> pending;
  const auto reach = [&](ObjectId id) {
    const auto found = id != 0 ? position(id) : objects_.end();
    if (found == objects_.end() || found->first != id || reached[found - objects_.begin()])
      return;
    reached.set(found - objects_.begin());
    pending.push_back(found->second.get());
  };
  reach(returned.object);
  for (const Value &value : registers)
    reach(value.object);
  // Memory that the entry's caller owns is a root too, since reading the same unknown pointer again
  // leads back to it.
  const auto isRoot = [&](ObjectId id, const Object &object) {
    if (object.kind == Object::Kind::Local || object.kind == Object::Kind::Global)
      return true;
    const Object *original = world_->unchanged(id);
    return original != nullptr && !world_->symbols().isLost(original->exists);
  };
  for (const auto [index, entry] : llvm::enumerate(objects_)) {
    if (!reached[index] && isRoot(entry.first, *entry.second)) {
      reached.set(index);
      pending.push_back(entry.second.get());
    }
  }
  while (!pending.empty())
    for (const Cell &cell : pending.pop_back_val()->contents.cells())
      reach(cell.value.object);
  if (reached.all())
    return;
  // A pointer that was stored in memory of unknown origin is still there for others to find.
  const auto isForeign = [&](std::size_t index) {
    return !reached[index] && (objects_[index].second->escaped ||
                               objects_[index].second->kind == Object::Kind::Unknown ||
                               world_->unchanged(objects_[index].first) != nullptr);
  };
  for (std::size_t index = 0; index < objects_.size(); ++index)
    if (isForeign(index) && !objects_[index].second->contents.cells().empty())
      escape(Value::at(objects_[index].first));
  for (const auto [index, entry] : llvm::enumerate(objects_))
    if (const Object &object = *entry.second; !reached[index] && object.isResource() &&
                                              object.exact && !object.released && !object.escaped)
      lost.push_back({entry.first, entry.second});
  explainLosses(drops);
  std::size_t index = 0;
  llvm::erase_if(objects_, [&](const auto &) { return !reached[index++]; });
}

void State::escape(const Value &value) {
  llvm::SmallVector<ObjectId> reached;
  visitReachable(value, [&](ObjectId id, const Object &object) {
    if (!object.escaped && has(id))
      reached.push_back(id);
  });
  for (const ObjectId id : reached) {
    edit(id).escaped = true;
    world_->markAccountedFor(id);
  }
}

void State::escapeCells(const Value &address) {
  llvm::SmallVector<Value> pointers;
  if (const Object *object = find(address.object))
    for (const Cell &cell : object->contents.cells())
      if (cell.value.object != 0)
        pointers.push_back(cell.value);
  for (const Value &pointer : pointers)
    escape(pointer);
}

Space State::spaceOf(const Value &pointer) const {
  const Object *object = find(pointer.object);
  return object != nullptr ? object->space : Space::Unknown;
}

Evidence State::evidenceOf(const Value &pointer) const {
  const Object *object = find(pointer.object);
  if (object != nullptr &&
      (object->space != Space::Unknown || object->evidence.reason != Reason::None))
    return object->evidence;
  if (pointer.isNull() || pointer.undefined ||
      (object != nullptr && object->kind != Object::Kind::Unknown))
    return {};
  const Evidence &known = world_->symbols().evidenceOf(pointer.number);
  if (known.reason != Reason::None)
    return known;
  // An object that is not found was a local whose scope has ended.
  return world_->here(pointer.object != 0 && object == nullptr ? Reason::Released
                                                               : Reason::Arithmetic);
}

Evidence State::lossOf(const Polynomial &number) const {
  if (!number.isKnown())
    return world_->here(Reason::Arithmetic);
  return world_->symbols().isLost(number) ? world_->symbols().evidenceOf(number) : Evidence();
}

Evidence State::extentLossOf(const Object &object) const {
  if (object.extent.number.isKnown())
    return lossOf(object.extent.number);
  if (object.extentLoss.reason != Reason::None)
    return object.extentLoss;
  if (object.evidence.kind() == Evidence::Kind::Lost)
    return object.evidence;
  // Only the kind of memory is inferred for a field or given by a contract, and not its size.
  if (object.evidence.reason == Reason::Contract)
    return {Reason::UnknownCaller, object.evidence.place, object.evidence.subject};
  return object.loadedFrom ? world_->here(Reason::UnknownExtent, object.loadedFrom)
                           : world_->here(Reason::JoinedPaths);
}

void State::expect(const Constraint &constraint) {
  if (!constraint.value.terms().empty())
    provisos =
        world_->keep(Proviso{constraint, provisos, provisos != nullptr ? provisos->length + 1 : 1});
}

void State::expectSize(const Polynomial &size) {
  expect({size, Range::atLeast(1)});
  // `rows * columns` is also positive if both are negative.
  if (size.terms().size() == 1 && size.constantTerm() == 0 && size.stride() > 0)
    for (const Symbol factor : size.symbols())
      expect({Polynomial::of(factor), Range::atLeast(1)});
}

void State::decide(const Decision &decision) {
  constexpr std::size_t mostDecisions = 40;
  decisions.push_back(decision);
  if (decisions.size() <= mostDecisions)
    return;
  // In a long `switch` or chain of `else if`, the nth path has taken n decisions. To bound the
  // list, fold the oldest into the next, which takes over its `lost` and `onMode` flags.
  const Decision oldest = decisions.front();
  decisions.erase(decisions.begin());
  Decision &next = decisions.front();
  if (oldest.loop || (!oldest.lost && !oldest.onMode))
    return;
  next.frameStart = std::max(next.frameStart, oldest.frameStart);
  next.lost |= oldest.lost;
  next.onMode |= oldest.onMode;
  next.loop = false;
}

Polynomial State::truthOf(const Value &value) const {
  if (value.object == 0)
    return value.number;
  const Object *object = find(value.object);
  return value.maybeNull || object == nullptr ? world_->lost(Reason::JoinedPaths, value.object)
                                              : object->exists;
}

Value State::pointerToAnyOf(llvm::ArrayRef<Value> pointers, Reason reason, std::uint64_t part) {
  Value unknown = Value::of(world_->lost(reason, static_cast<std::int64_t>(part)));
  for (const Value &pointer : pointers)
    escape(pointer);
  const auto isAbsent = [](const Value &pointer) { return pointer.isNull() || pointer.undefined; };
  const auto *first = llvm::find_if_not(pointers, isAbsent);
  if (first == pointers.end() || spaceOf(*first) == Space::Unknown)
    return unknown;
  auto alike = llvm::makeIntrusiveRefCnt<Object>(*find(first->object));
  Value result = {
      .number = first->number, .isDeviceAddress = first->isDeviceAddress, .view = first->view};
  for (const Value &pointer : pointers) {
    if (isAbsent(pointer)) {
      result.maybeNull = true;
      continue;
    }
    if (spaceOf(pointer) != alike->space)
      return unknown;
    const Object &other = *find(pointer.object);
    result.maybeNull |= pointer.maybeNull || other.exists != 1;
    if (pointer.number != result.number)
      result.number = unknown.number;
    alike->evidence = weaker(alike->evidence, other.evidence);
    if (other.extent.number != alike->extent.number)
      alike->forgetExtent(world_->here(reason));
    if (other.pitch != alike->pitch || other.rows != alike->rows)
      alike->pitch = Polynomial::unknown();
    if (other.element != alike->element)
      alike->element = nullptr;
    if (other.holds != alike->holds)
      alike->holds = nullptr;
    keepCommonTensor(*world_, *alike, other);
    if (other.family != alike->family)
      alike->family = {};
    alike->written = std::max(alike->written, other.written);
  }
  alike->written = std::max<Step>(alike->written, 1);
  if (alike->kind != Object::Kind::Allocation)
    alike->kind = Object::Kind::Unknown;
  alike->variable = nullptr;
  alike->exists = 1;
  alike->exact = alike->released = alike->pristine = false;
  alike->escaped = true;
  alike->contents = Contents(Background::unknown(unknown.number));
  result.object = world_->createdNow(part);
  put(result.object, std::move(alike));
  return result;
}

Value State::load(const Value &address, std::int64_t size) {
  const Object *object = find(address.object);
  if (object == nullptr || size == 0)
    return Value::of(world_->lostWith(address.number, Reason::Unsupported));
  const Cell place{.offset = facts.resolve(address.number), .size = size, .window = address.window};
  const Cell *exact = object->contents.find(place.offset, size);
  if (exact != nullptr && !exact->weak)
    return exact->value;

  const Background *background = object->contents.backgroundAt(place);
  const auto candidates = object->contents.overlapping(place, facts);
  if (candidates.empty() && background != nullptr) {
    if (background->kind == Background::Kind::Zero)
      return Value::of(0);
    if (background->kind == Background::Kind::Undefined && object->escaped)
      return Value::of(world_->lost(Reason::UnknownElement));
    if (background->kind == Background::Kind::Undefined)
      return {.number = world_->symbols().fresh(Definition::Garbage, world_->now()),
              .undefined = true};
    return Value::of(world_->symbols().derived(Definition::Content, background->source,
                                               place.offset + background->shift));
  }
  // In an array that the caller filled, the element may be one of the caller's and not any that was
  // stored here, so an unknown value joins the candidates. Likewise if a copy from the device did.
  // In `a[i] = convert(a[i])`, the cell for `a[i]` is that of an earlier `i`, and this element
  // still has whatever it had before the loop.
  const bool isFilled = background != nullptr && background->kind == Background::Kind::Unknown;
  const Reason filler =
      isFilled ? world_->symbols().evidenceOf(background->source).reason : Reason::None;
  const bool mayBeInput =
      isFilled && (!world_->symbols().isLost(background->source) || filler == Reason::DeviceData ||
                   (exact != nullptr && filler != Reason::Loop));
  llvm::SmallVector<Value> values;
  for (const Cell *cell : candidates) {
    values.push_back(cell->value);
    if (cell->size != size || mayBeInput)
      values.emplace_back();
  }
  Value any = pointerToAnyOf(values, Reason::UnknownElement, address.object);
  // A write through the loaded pointer could land in any of the candidates.
  for (const Value &candidate : values) {
    if (contracts::isPageable(spaceOf(candidate)))
      forget(candidate, Reach::Object, world_->lost(Reason::UnknownElement));
    // So could a `resize`, if they are the elements of vectors.
    if (has(candidate.object) && find(candidate.object)->kind == Object::Kind::Elements)
      edit(candidate.object).forgetExtent(world_->here(Reason::UnknownElement));
  }
  return any;
}

Value State::loadPointer(const Value &address) {
  Value value = load(address, pointerSize);
  if (value.object != 0 || value.undefined || value.number.isConstant() || !value.number.isKnown())
    return value;
  const ObjectId id = world_->target(value.number, {address.owner, address.field}, address.twin);
  if (const Object *table = find(address.object); table != nullptr &&
                                                  table->pointeeSpace != Space::Unknown &&
                                                  find(id)->space == Space::Unknown) {
    Object &pointee = edit(id);
    pointee.space = table->pointeeSpace;
    pointee.site = table->site;
    pointee.evidence = table->evidence;
  }
  return Value::at(id);
}

Contents &State::contentsToWrite(ObjectId id) {
  Object &object = edit(id);
  object.pristine = object.isFilled = false;
  object.written = world_->now();
  return object.contents;
}

void State::store(const Value &address, std::int64_t size, Value value) {
  if (address.object == 0 || size == 0) {
    escape(value);
    return;
  }
  // A pointer that is stored at an unknown offset, or in an object with many cells, may not be
  // tracked. Let it escape, so that it is not reported as a leak.
  constexpr std::size_t manyCells = 128;
  if (const Object *target = find(address.object);
      value.object != 0 && (!address.number.isConstant() || target == nullptr || !target->exact ||
                            target->escaped || target->contents.cells().size() > manyCells))
    escape(value);
  if (!value.number.isKnown())
    value.number = world_->lost(Reason::Arithmetic);
  contentsToWrite(address.object)
      .store({facts.resolve(address.number), size, std::move(value), address.window}, facts,
             [&] { return world_->lost(Reason::UnknownElement, address.object); });
}

void State::fill(const Value &address, const Polynomial &bytes, Background background) {
  if (address.object == 0)
    return;
  const auto lost = [&] { return world_->lost(Reason::UnknownElement, address.object); };
  if (background.kind == Background::Kind::Unknown || !bytes.isConstant() ||
      !address.number.isConstant())
    escapeCells(address);
  Contents &contents = contentsToWrite(address.object);
  if (address.number == 0 && bytes == find(address.object)->extent.number)
    contents = Contents(std::move(background));
  else if (bytes.constant().value_or(0) > 0)
    contents.fill({address.number, bytes.constantTerm(), {}, address.window}, background, facts,
                  lost);
  else
    contents.fill({Polynomial::unknown(), 1, {}, address.window}, background, facts, lost);
}

void State::copy(const Value &to, const Value &from, const Polynomial &bytes) {
  const Object *source = find(from.object);
  const Object *target = find(to.object);
  if (target == nullptr || target->escaped || !contracts::isPageable(target->space) ||
      !bytes.isConstant() || !to.number.isConstant() || !from.number.isConstant())
    escapeCells(from);
  if (to.object == 0)
    return;
  source = find(from.object);
  const auto lost = [&] { return world_->lost(Reason::UnknownElement, to.object); };
  if (source == nullptr) {
    fill(to, bytes,
         Background::unknown(world_->lostWith(from.number, Reason::UnknownElement, to.object)));
    return;
  }
  // The two may be one object, and writing may replace the source.
  const Contents original = source->contents;
  const bool whole = to.number == 0 && from.number == 0 && bytes == source->extent.number &&
                     bytes == edit(to.object).extent.number;
  if (whole)
    contentsToWrite(to.object) = original;
  else if (bytes.constant().value_or(0) > 0)
    contentsToWrite(to.object).copy({facts.resolve(to.number), bytes.constantTerm(), {}, to.window},
                                    original, facts.resolve(from.number), facts, lost);
  else
    fill(to, bytes, Background::unknown(lost()));
}

void State::visitReachable(const Value &root,
                           llvm::function_ref<void(ObjectId, const Object &)> visit) const {
  llvm::SmallDenseSet<ObjectId> seen;
  llvm::SmallVector<ObjectId> pending{root.object};
  while (!pending.empty()) {
    const ObjectId id = pending.pop_back_val();
    const Object *object = find(id);
    if (object == nullptr || !seen.insert(id).second)
      continue;
    for (const Cell &cell : object->contents.cells())
      pending.push_back(cell.value.object);
    visit(id, *object);
  }
}

void State::forget(const Value &address, Reach reach, const Polynomial &source) {
  const Object *object = find(address.object);
  if (object == nullptr)
    return;
  Cell place{.offset = Polynomial::unknown(), .size = 1, .window = address.window};
  const bool isPart = address.field || reach != Reach::Object;
  if (isPart && !address.window && address.view != nullptr && address.view->size > 0)
    place = {.offset = address.number, .size = address.view->size};
  forgetPointees(address.object, place, source);
  if (isUnaffected(address.object))
    return;
  // Code that is given only a member or an element, as in `s.name.clear()`, is assumed not to keep
  // a pointer to the whole object.
  if (!isPart || find(address.object)->isResource()) {
    edit(address.object).escaped = true;
    world_->markAccountedFor(address.object);
  }
  if (reach != Reach::Pointees)
    forgetBytes(address.object, place, source);
}

/// Whether there is nothing to forget about the object: it is a function, a literal, or the
/// untouched target of a lost pointer.
bool State::isUnaffected(ObjectId id) const {
  const Object &object = *find(id);
  return object.kind == Object::Kind::Function || object.kind == Object::Kind::Literal ||
         (!has(id) && world_->symbols().isLost(object.exists));
}

Background State::blank(ObjectId id, const Polynomial &source) const {
  return Background::unknown(
      world_->symbols().derived(Definition::Content, source, -std::int64_t{id}));
}

void State::forgetPointees(ObjectId holder, const Cell &place, const Polynomial &source) {
  llvm::SmallVector<ObjectId> reached;
  for (const Cell *cell : find(holder)->contents.overlapping(place, facts))
    visitReachable(cell->value, [&](ObjectId id, const Object &) { reached.push_back(id); });
  for (const ObjectId id : reached) {
    if (isUnaffected(id))
      continue;
    contentsToWrite(id) = Contents(blank(id, source));
    edit(id).escaped = true;
    world_->markAccountedFor(id);
  }
}

void State::forgetBytes(ObjectId id, const Cell &place, const Polynomial &source) {
  if (!isUnaffected(id))
    contentsToWrite(id).fill(place, blank(id, source), facts,
                             [&] { return blank(id, source).source; });
}

} // namespace cutidy::analysis
