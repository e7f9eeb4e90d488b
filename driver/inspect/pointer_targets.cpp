#include "driver/inspect/pointer_targets.h"

#include "driver/inspect/probes.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::driver {
namespace {

using analysis::Object;
using analysis::Polynomial;
using analysis::Site;
using analysis::State;
using analysis::Value;
using checks::Place;
using contracts::Space;

/// The call stack at `site`, innermost first, without the frames inside libraries.
std::vector<report::Location> locationsOf(const Site &site) {
  std::vector<report::Location> locations;
  for (const Place::Step &step : Place::of(site).steps)
    if (!step.library && step.span.file)
      locations.push_back(locationOf(step.span));
  return locations;
}

struct Sighting {
  PointerTarget target;
  bool isFallback = false;

  bool operator==(const Sighting &) const = default;
};

class Tracer : public analysis::Observer {
public:
  explicit Tracer(const Probes &probes) : probes_(probes) {}

  void trace(const analysis::Progress &progress) override {
    const auto probe = probes_.at.find(&progress.instruction);
    if (probe == probes_.at.end() || !progress.isOver)
      return;
    const std::size_t index = progress.firstRegister + probe->second.reg;
    for (State state : progress.states) {
      if (index >= state.registers.size())
        continue;
      const Value held = state.registers[index];
      const Value pointer = probe->second.isAddress ? state.loadPointer(held) : held;
      if (state.spaceOf(pointer) == Space::Unknown)
        continue;
      PointerTarget target = describeTarget(pointer, state);
      if (probes_.isDeclaration) {
        target.offset.clear();
        target.release = {};
      }
      if (Sighting seen{std::move(target), probe->second.isFallback};
          !llvm::is_contained(seen_, seen))
        seen_.push_back(std::move(seen));
    }
  }

  [[nodiscard]] std::size_t mark() const override { return seen_.size(); }
  void rollBack(std::size_t mark) override { seen_.resize(mark); }

  [[nodiscard]] llvm::ArrayRef<Sighting> seen() const { return seen_; }

private:
  const Probes &probes_;
  std::vector<Sighting> seen_;
};

/// Whether `fuller` is the same memory, seen with at least as much known of it.
bool addsNothingTo(const PointerTarget &lesser, const PointerTarget &fuller) {
  if (lesser.space != fuller.space || lesser.release != fuller.release)
    return false;
  return lesser.isOneOfSeveral ||
         (!fuller.isOneOfSeveral && lesser.bytes == fuller.bytes && lesser.rows == fuller.rows &&
          llvm::ArrayRef(fuller.origin).take_front(lesser.origin.size()).equals(lesser.origin));
}

void merge(std::vector<PointerTarget> &all, PointerTarget target) {
  for (PointerTarget &other : all) {
    const bool isCovered = addsNothingTo(target, other);
    if (!isCovered && !addsNothingTo(other, target))
      continue;
    // If the pointer was seen at different offsets, none is shown.
    const bool moves =
        !target.isOneOfSeveral && !other.isOneOfSeveral && other.offset != target.offset;
    if (!isCovered)
      other = std::move(target);
    if (moves)
      other.offset.clear();
    return;
  }
  all.push_back(std::move(target));
}

} // namespace

PointerTarget describeTarget(const Value &pointer, const State &state) {
  const Object &object = *state.find(pointer.object);
  const analysis::Symbols &symbols = state.world().symbols();
  const auto print = [&](const Polynomial &number) {
    return number.isKnown() && !symbols.isLost(number) ? symbols.print(number) : "";
  };
  PointerTarget target{
      .space = std::string(contracts::describe(object.space)),
      .bytes = print(object.isPitched() ? object.width.number : object.extent.number),
      .rows = object.isPitched() ? print(object.rows) : "",
      .offset = pointer.number != 0 ? print(pointer.number) : "",
      .isVariable = object.kind == Object::Kind::Local || object.kind == Object::Kind::Global ||
                    object.kind == Object::Kind::Literal,
      .isOneOfSeveral = object.kind == Object::Kind::Unknown && object.loadedFrom,
      .origin = locationsOf(object.site)};
  if (target.isVariable && !target.origin.empty())
    target.origin.resize(1);
  if (object.element != nullptr && object.element->size > 1 && !object.isPitched()) {
    target.elements = print(object.extent.number.dividedExactlyBy(object.element->size));
    target.elementType = object.element->spelling.str();
  }
  if (const auto steps = locationsOf(object.releaseSite); object.released && !steps.empty())
    target.release = steps.front();
  return target;
}

PointerTargets findPointerTargets(Analysis &analysis, const Mention &mention) {
  const Probes probes = placeProbes(analysis.tree(), mention);
  PointerTargets found{.expression = probes.expression};
  std::vector<PointerTarget> fallbacks;
  for (const Entry &entry : analysis.entriesThrough(probes.functions.getArrayRef())) {
    Tracer tracer(probes);
    analysis.passes().watch(entry, tracer);
    for (const Sighting &seen : tracer.seen())
      merge(seen.isFallback ? fallbacks : found.targets, seen.target);
  }
  if (found.targets.empty())
    found.targets = std::move(fallbacks);
  return found;
}

} // namespace cutidy::driver
