#include "analysis/memory/join.h"

#include <llvm/ADT/STLExtras.h>

#include <numeric>

namespace cutidy::analysis {
namespace {

using contracts::Space;

/// Calls `visit` with both versions of each object that the states do not share, for as long as it
/// returns true.
template <class Visit>
void forEachDifference(const State &left, const State &right, Visit visit) {
  auto first = left.objects().begin();
  auto second = right.objects().begin();
  while (first != left.objects().end() || second != right.objects().end()) {
    const ObjectId id = std::min(first == left.objects().end() ? ~ObjectId{0} : first->first,
                                 second == right.objects().end() ? ~ObjectId{0} : second->first);
    const Object *own =
        first != left.objects().end() && first->first == id ? (first++)->second.get() : nullptr;
    const Object *theirs =
        second != right.objects().end() && second->first == id ? (second++)->second.get() : nullptr;
    if (own != theirs && !visit(id, own, theirs))
      return;
  }
}

// The cost of joining two paths that disagree. Losing a pointer costs most, then losing a size.
constexpr unsigned pointerCost = 400;
constexpr unsigned sizeCost = 20;

unsigned distance(const Value &left, const Value &right) {
  if (left.sameAs(right))
    return 0;
  if (left.object != right.object)
    return pointerCost;
  return left.measure == Measure::Plain ? 1 : sizeCost;
}

unsigned distance(const Object &left, const Object &right) {
  unsigned total = left.space != right.space || left.released != right.released ? pointerCost : 0;
  total += left.extent.sameAs(right.extent) ? 0 : sizeCost;
  total += left.isResource() && (left.written == 0) != (right.written == 0) ? 1 : 0;
  total += left.contents.sameBackgrounds(right.contents) ? 0 : 1;
  const llvm::ArrayRef<Cell> theirs = right.contents.cells();
  for (const auto [index, cell] : llvm::enumerate(left.contents.cells())) {
    // Two versions of an object mostly have the same cells, which saves a search for each.
    const bool isInStep = index < theirs.size() && cell.offset.isConstant() &&
                          theirs[index].size == cell.size && theirs[index].offset == cell.offset;
    const Cell *twin = isInStep ? &theirs[index] : right.contents.find(cell.offset, cell.size);
    total += distance(cell.value, twin != nullptr ? twin->value : Value());
  }
  return total + (left.contents.cells().size() < right.contents.cells().size() ? 1 : 0);
}

/// With `onlyIfZero`, it stops counting at the first difference.
unsigned distance(const State &left, const State &right, bool onlyIfZero) {
  unsigned total = distance(left.returned, right.returned) * sizeCost;
  total += !left.streams.differs(right.streams) && left.forked == right.forked ? 0 : sizeCost;
  for (const auto [own, theirs] : llvm::zip(left.registers, right.registers))
    total += distance(own, theirs) * sizeCost;
  forEachDifference(left, right, [&](ObjectId id, const Object *own, const Object *theirs) {
    if (onlyIfZero && total != 0)
      return false;
    const Object *present = own != nullptr ? own : theirs;
    if (own != nullptr && theirs != nullptr)
      total += distance(*own, *theirs);
    else if (const Object *unchanged = left.world().unchanged(id))
      total += present->pristine ? 0 : distance(*present, *unchanged);
    else if (!present->released)
      total += 1;
    return true;
  });
  return total;
}

void keepCommon(llvm::SmallVectorImpl<Decision> &into, llvm::ArrayRef<Decision> other) {
  llvm::SmallVector<Decision, 4> common;
  for (Decision &own : into) {
    const auto *twin = llvm::find_if(other, [&](const Decision &theirs) {
      return theirs.step == own.step && theirs.side == own.side;
    });
    if (twin == other.end())
      continue;
    own.lost |= twin->lost;
    own.onMode |= twin->onMode;
    if (own.condition != twin->condition)
      own.condition = Polynomial::unknown();
    common.push_back(std::move(own));
  }
  into = std::move(common);
}

void setPartingsAside(State &state, llvm::function_ref<bool(const Decision &)> isParting) {
  llvm::copy_if(state.decisions, std::back_inserter(state.partings), isParting);
  llvm::erase_if(state.decisions, isParting);
  // Only a short list can explain a finding. In a longer one, the first stands for those that are
  // dropped, as a decision on something unknown.
  constexpr std::size_t mostPartings = 8;
  if (state.partings.size() > mostPartings) {
    state.partings.erase(state.partings.begin(), state.partings.end() - mostPartings);
    state.partings.front().lost = true;
  }
}

bool isDescription(const State &state, ObjectId id) {
  const Object *object = state.find(id);
  return object != nullptr && object->isDescription;
}

/// Of two paths' versions of a tensor's elements, whether only that of `exposed` has called
/// `data_ptr()` on them.
bool isExposedAlone(const Object &exposed, const Object &other) {
  return exposed.tensor != nullptr && other.tensor == nullptr && other.space == Space::Unknown &&
         !other.probed;
}

const Proviso *commonTail(const Proviso *first, const Proviso *second) {
  while (first != second && first != nullptr && second != nullptr) {
    const Proviso *&longer = first->length > second->length ? first : second;
    longer = longer->earlier;
  }
  return first == second ? first : nullptr;
}

} // namespace

Join::Join(State &into, const State &other)
    : into_(into), before_(into), other_(other), world_(into.world()) {
  world_.advance();
}

Polynomial Join::numbers(const Polynomial &left, const Polynomial &right) {
  if (left.sameAs(right) || !left.isKnown() || !right.isKnown())
    return left.sameAs(right) ? left : Polynomial::unknown();
  // Factor out the common constant first: if `n` and `m` join to the symbol s, then `4*n` and `4*m`
  // join to `4*s`, which keeps sizes comparable.
  const auto contentOf = [](const Polynomial &value) {
    return value.constantTerm() == Range::lowest ? 1
                                                 : std::gcd(value.stride(), value.constantTerm());
  };
  const std::int64_t scale = std::gcd(contentOf(left), contentOf(right));
  const Polynomial first = left.dividedExactlyBy(scale);
  const Polynomial second = right.dividedExactlyBy(scale);
  for (const Pair &pair : pairs_)
    if (pair.left == first && pair.right == second)
      return pair.joined * scale;
  const Range bounds = before_.facts.range(first).hull(other_.facts.range(second));
  const Polynomial joined =
      world_.lost(world_.here(Reason::JoinedPaths), -std::ssize(pairs_) - 1, bounds);
  for (const Polynomial &part : {first, second})
    world_.symbols().name(joined, world_.symbols()[part.symbol()].name, true,
                          world_.symbols()[part.symbol()].namedIn);
  pairs_.push_back({first, second, joined});
  return joined * scale;
}

Value Join::values(const Value &left, const Value &right) {
  const auto isAbsent = [](const Value &value) { return value.isNull() || value.undefined; };
  Value result = left.object != 0 ? left : right;
  if (left.object == right.object) {
    result.number = numbers(left.number, right.number);
    result.undefined = left.undefined && right.undefined;
    result.maybeNull = left.maybeNull || right.maybeNull;
    result.factor = std::lcm(left.factor, right.factor);
    const auto spanOf = [](const Value &value) {
      return value.origin != nullptr ? value.origin->site.span : ir::Span();
    };
    if (left.measure != right.measure || spanOf(left) != spanOf(right)) {
      const auto isCount = [](const Value &value) {
        return value.measure == Measure::Plain &&
               value.origin == value.originIf(Origin::Kind::Quotient);
      };
      result.origin = nullptr;
      result.measure =
          left.object != 0 || (isCount(left) && isCount(right)) ? Measure::Plain : Measure::Mixed;
    }
    if (left.wrapped != right.wrapped)
      result.wrapped = nullptr;
    if (left.view != right.view)
      result.view = nullptr;
    if (left.owner != right.owner)
      result.owner = {};
    return result;
  }
  if (isAbsent(left) || isAbsent(right)) {
    result.maybeNull = true;
    unsure_.push_back(result);
    return result;
  }
  return pointers(left, right);
}

/// Joins pointers to two different objects.
Value Join::pointers(const Value &left, const Value &right) {
  aliased_.append({left.object, right.object});
  unsure_.append({left, right});
  // The two objects may not have been joined yet. Join their properties now, or `pointerToAnyOf`
  // would see only one path's version of them.
  for (const ObjectId id : {left.object, right.object}) {
    const Object *own = before_.find(id);
    const Object *theirs = other_.find(id);
    if (own == nullptr || theirs == nullptr || own == theirs || !into_.has(id))
      continue;
    Object &object = into_.edit(id);
    properties(world_, object, *theirs, world_.here(Reason::JoinedPaths));
    object.extent = values(own->extent, theirs->extent);
  }
  const Value joined = into_.pointerToAnyOf({left, right}, Reason::JoinedPaths,
                                            (std::uint64_t{left.object} << 32U) | right.object);
  if (joined.object != 0 && isDescription(before_, left.object) &&
      isDescription(other_, right.object))
    joinDescriptions(joined, left.object, right.object);
  return joined;
}

/// Gives a tensor that is one of two others what is known of both, such as their device.
void Join::joinDescriptions(const Value &joined, ObjectId left, ObjectId right) {
  using contracts::TensorProperty;
  const auto read = [](const State &state, ObjectId id, TensorProperty property) {
    return counterpart(state, id, {.offset = offsetOf(property), .size = pointerSize}).number;
  };
  const bool isLeftDefined = read(before_, left, TensorProperty::Defined) != 0;
  const bool isRightDefined = read(other_, right, TensorProperty::Defined) != 0;
  for (const TensorProperty property :
       {TensorProperty::Device, TensorProperty::Type, TensorProperty::Defined}) {
    const Polynomial first = read(before_, left, property);
    const Polynomial second = read(other_, right, property);
    // An undefined tensor has no device or type to ask for.
    Polynomial common = isLeftDefined ? first : second;
    if (isLeftDefined == isRightDefined || property == TensorProperty::Defined)
      common = numbers(first, second);
    if (common.isKnown())
      into_.store(joined.plus(offsetOf(property)), pointerSize, Value::of(common));
  }
}

bool Join::properties(World &world, Object &into, const Object &other, const Evidence &loss) {
  bool changed = false;
  const auto keepIfEqual = [&](auto &own, const auto &theirs, const auto &otherwise) {
    if (own != theirs && own != otherwise) {
      own = otherwise;
      changed = true;
    }
  };
  into.evidence = weaker(into.evidence, other.evidence);
  if (into.space != other.space)
    into.evidence = weaker(into.evidence, loss);
  keepIfEqual(into.space, other.space, Space::Unknown);
  keepIfEqual(into.element, other.element, nullptr);
  keepIfEqual(into.holds, other.holds, nullptr);
  keepIfEqual(into.family, other.family, std::string_view());
  keepIfEqual(into.exact, other.exact, false);
  if (into.released != other.released) {
    keepIfEqual(into.released, other.released, false);
    into.escaped = true;
  }
  if (!into.pitch.sameAs(other.pitch) || !into.rows.sameAs(other.rows))
    into.pitch = Polynomial::unknown();
  if (into.reusedAs == nullptr)
    into.reusedAs = other.reusedAs;
  keepIfEqual(into.registered, other.registered,
              std::optional(Object::Part{Polynomial::unknown(), 0}));
  if (other.tensor != nullptr)
    into.tensor =
        into.tensor != nullptr ? world.commonTo(*into.tensor, *other.tensor) : other.tensor;
  into.isPlacedOnSomePaths |= other.isPlacedOnSomePaths;
  into.inGraph |= other.inGraph;
  into.escaped |= other.escaped;
  into.pristine &= other.pristine;
  into.written = std::max(into.written, other.written);
  into.usedOnDevice = std::min(into.usedOnDevice, other.usedOnDevice);
  into.usedOnHost = std::min(into.usedOnHost, other.usedOnHost);
  into.wasFetched &= other.wasFetched;
  into.isFilled |= other.isFilled;
  if (into.original != other.original)
    into.original = nullptr;
  return changed;
}

Value Join::counterpart(const State &state, ObjectId id, const Cell &cell) {
  const Object *object = state.find(id);
  if (const Cell *twin = object->contents.find(cell.offset, cell.size);
      twin != nullptr && !twin->weak)
    return twin->value;
  const Background *background = object->contents.backgroundAt(cell);
  if (background == nullptr || !object->contents.overlapping(cell, state.facts).empty())
    return {};
  if (background->kind == Background::Kind::Unknown)
    return Value::of(state.world().symbols().derived(Definition::Content, background->source,
                                                     cell.offset + background->shift));
  return background->kind == Background::Kind::Zero ? Value::of(0) : Value{.undefined = true};
}

void Join::object(ObjectId id, const Object &left, const Object &right) {
  auto joined = llvm::makeIntrusiveRefCnt<Object>(left);
  properties(world_, *joined, right, world_.here(Reason::JoinedPaths));
  if (isExposedAlone(left, right) || isExposedAlone(right, left)) {
    const Object &exposed = left.tensor != nullptr ? left : right;
    joined->space = exposed.space;
    joined->evidence = exposed.evidence;
    joined->isPlacedOnSomePaths = true;
  }
  joined->extent = values(left.extent, right.extent);
  if (!left.device.sameAs(right.device))
    joined->device = Polynomial::unknown();
  joined->contents.joinBackgrounds(right.contents, world_.lost(Reason::JoinedPaths, id),
                                   [](const Background &) { return false; });
  const auto settle = [&](Value value, std::size_t index) {
    if (!value.number.isKnown())
      value.number =
          world_.symbols().derived(Definition::Content, world_.lost(Reason::JoinedPaths, id),
                                   static_cast<std::int64_t>(index));
    return value;
  };
  std::size_t index = 0;
  for (Cell &cell : joined->contents.cells()) {
    const Cell *twin = right.contents.find(cell.offset, cell.size);
    if (twin != nullptr || cell.offset.isConstant())
      cell.value =
          settle(values(cell.value, twin != nullptr ? twin->value : counterpart(other_, id, cell)),
                 ++index);
    cell.weak |= twin != nullptr ? twin->weak : !cell.offset.isConstant();
  }
  for (Cell cell : right.contents.cells()) {
    if (left.contents.find(cell.offset, cell.size) != nullptr)
      continue;
    if (cell.offset.isConstant())
      cell.value = settle(values(counterpart(before_, id, cell), cell.value), ++index);
    else
      cell.weak = true;
    joined->contents.insert(std::move(cell));
  }
  into_.put(id, std::move(joined));
}

/// Joins an object that only one of the two paths has touched.
void Join::loneObject(ObjectId id, const Object &object) {
  if (object.pristine || (object.released && world_.unchanged(id) == nullptr)) {
    into_.remove(id);
  } else if (object.kind == Object::Kind::Global) {
    for (const Cell &cell : object.contents.cells())
      unsure_.push_back(cell.value);
    into_.edit(id).contents = Contents(Background::unknown(world_.lost(Reason::JoinedPaths, id)));
  } else if (world_.unchanged(id) != nullptr) {
    this->object(id, *before_.find(id), *other_.find(id));
  } else {
    into_.edit(id).escaped = true;
  }
}

void Join::states() {
  for (const auto &[id, object] : other_.objects())
    if (!into_.has(id))
      into_.put(id, object);
  forEachDifference(before_, other_, [&](ObjectId id, const Object *own, const Object *theirs) {
    if (own != nullptr && theirs != nullptr)
      object(id, *own, *theirs);
    else
      loneObject(id, own != nullptr ? *own : *theirs);
    return true;
  });
  into_.registers.resize(std::min(into_.registers.size(), other_.registers.size()));
  for (const auto [own, theirs] : llvm::zip(into_.registers, other_.registers))
    own = values(own, theirs);
  into_.returned = values(into_.returned, other_.returned);
  for (const Value &pointer : unsure_)
    into_.escape(pointer);
  // A write through another handle changes a tensor's elements, and hardly ever its properties.
  for (const ObjectId id : aliased_)
    if (into_.find(id) != nullptr)
      into_.forget(Value::at(id), isDescription(into_, id) ? Reach::Pointees : Reach::Object,
                   world_.lost(Reason::JoinedPaths));

  into_.facts.join(other_.facts);
  into_.streams.join(other_.streams);
  into_.lost.clear();
  into_.isDegenerate &= other_.isDegenerate;
  into_.usedCuda &= other_.usedCuda;
  into_.hasWaited |= other_.hasWaited;
  // After a loop over `n` devices, `n - 1` is also right for the path on which `n` is 1.
  if (before_.facts.resolve(other_.device) == into_.device)
    into_.device = other_.device;
  else if (into_.device != other_.device && other_.facts.resolve(into_.device) != other_.device)
    into_.device = world_.lost(Reason::JoinedPaths);
  if (into_.forked != other_.forked)
    into_.forked = 1;
  if (into_.queried != other_.queried)
    into_.queried = 0;
  if (into_.globals != other_.globals)
    into_.globals = world_.lost(Reason::JoinedPaths);
  keepCommon(into_.decisions, other_.decisions);
  keepCommon(into_.partings, other_.partings);
  into_.provisos = commonTail(into_.provisos, other_.provisos);
  llvm::erase_if(into_.counters,
                 [&](const Counter &own) { return !llvm::is_contained(other_.counters, own); });
}

void mergePaths(States &states, std::size_t most, std::size_t loops) {
  struct Candidate {
    unsigned distance;
    std::size_t first;
    std::size_t second;
    auto operator<=>(const Candidate &) const = default;
  };
  // Each path is compared only with its next few neighbours, to avoid quadratic time.
  constexpr std::size_t neighbours = 16;
  const auto lineage = [&](std::size_t index) {
    return llvm::ArrayRef(states[index].lineage).take_front(loops);
  };
  std::vector<Candidate> candidates;
  for (std::size_t first = 0; first < states.size(); ++first) {
    std::size_t compared = 0;
    for (std::size_t second = first + 1; second < states.size() && compared < neighbours;
         ++second) {
      if (lineage(first) != lineage(second))
        continue;
      candidates.push_back(
          {distance(states[first], states[second], states.size() <= most), first, second});
      ++compared;
    }
  }
  llvm::sort(candidates);

  std::vector<std::size_t> joinedTo(states.size());
  std::iota(joinedTo.begin(), joinedTo.end(), 0);
  const auto survivor = [&](std::size_t index) {
    while (joinedTo[index] != index)
      index = joinedTo[index];
    return index;
  };
  std::size_t left = states.size();
  llvm::DenseSet<std::pair<Step, unsigned>> joinedAway; // Decisions, by their step and side.
  for (const Candidate &candidate : candidates) {
    if (candidate.distance > 0 && left <= most)
      break;
    const std::size_t first = std::min(survivor(candidate.first), survivor(candidate.second));
    const std::size_t second = std::max(survivor(candidate.first), survivor(candidate.second));
    if (first == second)
      continue;
    for (const Decision &decision :
         llvm::concat<Decision>(states[first].decisions, states[second].decisions))
      joinedAway.insert({decision.step, decision.side});
    Join(states[first], states[second]).states();
    joinedTo[second] = first;
    --left;
  }
  if (left == states.size())
    return;
  States kept;
  for (const auto [index, state] : llvm::enumerate(states))
    if (joinedTo[index] == index)
      kept.push_back(std::move(state));
  // Set aside a decision whose opposite branch has been merged into a joined path. That branch
  // still gets here, so the decision must not be mistaken for a guard (see `routeOf`).
  for (const State &state : kept)
    for (const Decision &decision : state.decisions)
      joinedAway.erase({decision.step, decision.side});
  for (State &state : kept)
    setPartingsAside(
        state, [&](const Decision &own) { return joinedAway.contains({own.step, !own.side}); });
  states = std::move(kept);
}

} // namespace cutidy::analysis
