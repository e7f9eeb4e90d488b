#include "analysis/memory/loop_summary.h"

#include "analysis/memory/join.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::analysis {

using contracts::Space;

namespace {

bool movesWith(const Object &object, Symbol counter) {
  return object.extent.number.mentions(counter) ||
         llvm::any_of(object.contents.cells(),
                      [&](const Cell &cell) { return cell.value.number.mentions(counter); });
}

} // namespace

LoopSummary::LoopSummary(const State &before, State after, Symbol counter, Step start)
    : head_(std::move(after)), world_(head_.world()), counter_(counter), start_(start) {
  world_.advance();
  for (const auto &[id, object] : State::Objects(head_.objects())) {
    const Object *earlier = before.find(id);
    if (earlier == nullptr || earlier == object.get())
      continue;
    changed_.push_back(id);
    auto guessed = llvm::makeIntrusiveRefCnt<Object>(*object);
    guessed->extent = guess(earlier->extent, object->extent);
    guessed->contents.joinBackgrounds(
        earlier->contents, blurredNumber(),
        [&](const Background &own) { return own.kind != Background::Kind::Unknown; });
    for (Cell &cell : guessed->contents.cells()) {
      if (cell.offset.isConstant())
        cell.value = guess(Join::counterpart(before, id, cell), cell.value);
      else
        cell.weak |= !isInvariant(cell.offset);
    }
    head_.put(id, std::move(guessed));
  }
  if (head_.device != before.device && !isInvariant(head_.device))
    head_.device = blurredNumber();
  if (head_.globals != before.globals)
    head_.globals = blurredNumber();
}

bool LoopSummary::isInvariant(const Polynomial &value) const {
  return value.isKnown() && world_.symbols().since(value) < start_;
}

bool LoopSummary::isBlurred(const Polynomial &value) const {
  return !value.isKnown() || llvm::is_contained(blurred_, value.symbol());
}

Polynomial LoopSummary::blurredNumber() {
  const Polynomial number = world_.lost(Reason::Loop, --blurs_);
  blurred_.push_back(number.symbol());
  return number;
}

Value LoopSummary::blur(const Value &head, const Value &after) {
  if (head.object != after.object) {
    const auto part = static_cast<std::uint64_t>(--blurs_);
    Value any = head_.pointerToAnyOf({head, after}, Reason::Loop, part);
    if (any.object == 0)
      return Value::of(blurredNumber());
    // The loop may write to either object through the merged pointer.
    for (const ObjectId id : {head.object, after.object})
      if (head_.find(id) != nullptr)
        head_.edit(id).escaped = true;
    if (!isInvariant(head_.find(any.object)->extent.number))
      head_.edit(any.object).forgetExtent(world_.here(Reason::Loop));
    if (!isInvariant(any.number))
      any.number = blurredNumber();
    return any;
  }
  Value result = after;
  result.number = blurredNumber();
  result.undefined = false;
  result.wrapped = nullptr;
  result.maybeNull |= head.maybeNull;
  if (head.measure != after.measure)
    result.measure = Measure::Mixed;
  return result;
}

Value LoopSummary::guess(const Value &before, const Value &after) {
  if (before.object != after.object || before.sameAs(after) || !after.number.isKnown())
    return after;
  if (const Polynomial stride = after.number - before.number; isInvariant(stride))
    return after.plus(stride * Polynomial::of(counter_));
  return isInvariant(after.number) ? after : blur(after, after);
}

bool LoopSummary::covers(const Value &head, const Value &after, const State &state) const {
  if (head.object == 0 && isBlurred(head.number))
    return true;
  if (head.object != after.object) {
    const Object *any = head_.find(head.object);
    const Object *actual = state.find(after.object);
    if (any == nullptr || any->exact)
      return false;
    if (actual == nullptr)
      return head.maybeNull && after.isNull();
    if (any->space != actual->space ||
        (any->extent.number.isKnown() && any->extent.number != actual->extent.number))
      return false;
  }
  return isBlurred(head.number) || (head.undefined && after.undefined) ||
         head.number.substituted(counter_, Polynomial::of(counter_) + 1) == after.number;
}

bool LoopSummary::widenCells(ObjectId id, const State &after) {
  bool changed = false;
  const Contents &later = after.find(id)->contents;
  for (std::size_t index = 0; index < head_.find(id)->contents.cells().size(); ++index) {
    const Cell cell = head_.find(id)->contents.cells()[index];
    const Cell *twin = later.find(cell.offset, cell.size);
    const bool weakened = twin != nullptr && twin->weak && !cell.weak;
    const Value value = twin != nullptr ? twin->value : Join::counterpart(after, id, cell);
    const bool covered =
        (cell.weak && cell.value.sameAs(value)) || covers(cell.value, value, after);
    if (covered && !weakened)
      continue;
    const Value wider = covered ? cell.value : blur(cell.value, value);
    Cell &own = head_.edit(id).contents.cells()[index];
    own.value = wider;
    own.weak |= weakened;
    changed = true;
  }
  return changed;
}

/// Accounts for what the iteration wrote where the head has no cell.
bool LoopSummary::addCells(ObjectId id, const State &after) {
  bool changed = false;
  for (Cell cell : after.find(id)->contents.cells()) {
    const Contents &contents = head_.find(id)->contents;
    if (contents.find(cell.offset, cell.size) != nullptr)
      continue;
    if (cell.offset.isConstant()) {
      const Background *background = contents.backgroundAt(cell);
      if (background != nullptr && background->kind == Background::Kind::Unknown &&
          isBlurred(background->source) && cell.value.object == 0)
        continue;
      cell.value = blur(Join::counterpart(head_, id, cell), cell.value);
    } else {
      const auto standsForIt = [&](const Cell &own) {
        return own.weak && own.size == cell.size && own.offset.stride() != 0 &&
               cell.offset.stride() % own.offset.stride() == 0 &&
               (cell.offset - own.offset).constantTerm() % own.offset.stride() == 0 &&
               own.window.begin == cell.window.begin &&
               ((head_.spaceOf(own.value) == Space::Unknown && !own.value.isNull()) ||
                head_.spaceOf(own.value) == after.spaceOf(cell.value));
      };
      if (llvm::any_of(contents.cells(), standsForIt))
        continue;
      cell.weak = true;
      if (const Object *pointee = head_.find(cell.value.object);
          pointee != nullptr && !isInvariant(pointee->extent.number))
        head_.edit(cell.value.object).forgetExtent(world_.here(Reason::Loop));
    }
    // Writing more numbers into an array whose contents are already unknown does not count as a
    // change.
    const Background *background = head_.find(id)->contents.backgroundAt(cell);
    changed |= !cell.weak || cell.size == pointerSize || cell.value.object != 0 ||
               background == nullptr || background->kind == Background::Kind::Zero;
    head_.edit(id).contents.insert(std::move(cell));
  }
  return changed;
}

bool LoopSummary::widenObject(ObjectId id, const State &after) {
  const Object &later = *after.find(id);
  if (!llvm::is_contained(changed_, id))
    changed_.push_back(id);
  Object &own = head_.edit(id);
  const bool wasUntouched = own.isResource() && !own.escaped && own.written == 0;
  bool changed = Join::properties(world_, own, later, world_.here(Reason::Loop)) ||
                 (wasUntouched && (own.escaped || own.written != 0));
  if (!covers(own.extent, later.extent, after)) {
    own.forgetExtent(world_.here(Reason::Loop));
    changed = true;
  }
  changed |=
      own.contents.joinBackgrounds(later.contents, blurredNumber(), [&](const Background &kept) {
        return kept.kind == Background::Kind::Unknown && isBlurred(kept.source);
      });
  changed |= widenCells(id, after);
  return addCells(id, after) || changed;
}

/// A loop over the devices leaves each iteration with the device of the one before.
bool LoopSummary::widenDevice(const State &after) {
  if (covers(Value::of(head_.device), Value::of(after.device), after))
    return false;
  const Polynomial earlier = after.device.substituted(counter_, Polynomial::of(counter_) - 1);
  const Polynomial stride = after.device - earlier;
  const bool isSteady = stride.isConstant() && earlier.substituted(counter_, 0) == head_.device;
  head_.device = isSteady ? earlier : blurredNumber();
  return true;
}

bool LoopSummary::widen(const State &after) {
  world_.advance();
  bool changed = false;
  llvm::SmallVector<ObjectId> shared;
  for (const auto &[id, object] : after.objects()) {
    // An unchanged object is still compared if it was guessed to move by a step in every iteration,
    // since that guess is then wrong.
    if ((head_.find(id) == object.get() && !movesWith(*object, counter_)) ||
        (object->pristine && !head_.has(id)))
      continue;
    if (object->kind == Object::Kind::Global && !head_.has(id)) {
      head_.edit(id).contents = Contents(Background::unknown(blurredNumber()));
      changed_.push_back(id);
      changed = true;
    } else if (head_.find(id) != nullptr) {
      shared.push_back(id);
    } else {
      head_.put(id, object);
      Object &made = head_.edit(id);
      made.exact = made.released = false;
      made.escaped = true;
    }
  }
  for (const ObjectId id : shared)
    changed |= widenObject(id, after);
  changed |= head_.streams.join(after.streams);
  changed |= widenDevice(after);
  if (head_.globals != after.globals && !isBlurred(head_.globals)) {
    head_.globals = blurredNumber();
    changed = true;
  }
  return changed;
}

void LoopSummary::giveUp() {
  world_.advance();
  if (!isInvariant(head_.device))
    head_.device = blurredNumber();
  for (const ObjectId id : changed_) {
    head_.escape(Value::at(id));
    Object &object = head_.edit(id);
    object.contents = Contents(Background::unknown(blurredNumber()));
    if (object.kind == Object::Kind::Elements)
      object.forgetExtent(world_.here(Reason::Loop));
  }
}

void settleCounter(State &state, Symbol counter, const Polynomial &value) {
  if (state.device.mentions(counter))
    for (const Symbol count : value.symbols())
      state.world().symbols()[count].countsDevices = true;
  state.device = state.device.substituted(counter, value);
  for (const auto &[id, object] : State::Objects(state.objects())) {
    if (!movesWith(*object, counter))
      continue;
    Object &own = state.edit(id);
    if (own.exact)
      own.extent.number = own.extent.number.substituted(counter, value);
    for (Cell &cell : own.contents.cells())
      if (const Polynomial last = cell.value.number.substituted(counter, value);
          !cell.weak && last.isKnown())
        cell.value.number = last;
  }
}

} // namespace cutidy::analysis
