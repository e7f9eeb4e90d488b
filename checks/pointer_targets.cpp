#include "checks/pointer_targets.h"

#include "analysis/entry_memo.h"
#include "checks/support/check.h"
#include "checks/support/probes.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::checks {
namespace {

using analysis::State;

/// Innermost first, and without the steps inside libraries.
std::vector<report::Location> locationsOf(const Site &site) {
  std::vector<report::Location> locations;
  for (const Place::Step &step : Place::of(site).steps)
    if (!step.library && step.span.file)
      locations.push_back(locationOf(step.span));
  return locations;
}

PointerTarget describe(const Value &pointer, const Object &object, const State &state) {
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

struct Sighting {
  PointerTarget target;
  bool isFallback = false;

  bool operator==(const Sighting &) const = default;
};

class Tracer : public analysis::Observer {
public:
  explicit Tracer(const Probes &probes) : probes_(probes) {}

  void trace(const ir::Instruction &instruction, llvm::ArrayRef<State> states,
             std::size_t firstRegister) override {
    const auto probe = probes_.at.find(&instruction);
    if (probe == probes_.at.end())
      return;
    const std::size_t index = firstRegister + probe->second.reg;
    for (State state : states) {
      if (index >= state.registers.size())
        continue;
      const Value held = state.registers[index];
      const Value pointer = probe->second.isAddress ? state.loadPointer(held) : held;
      if (state.spaceOf(pointer) == Space::Unknown)
        continue;
      PointerTarget target = describe(pointer, *state.find(pointer.object), state);
      if (probes_.isDeclaration) {
        target.offset.clear();
        target.release = {};
      }
      if (Sighting seen{std::move(target), probe->second.isFallback};
          !llvm::is_contained(seen_, seen))
        seen_.push_back(std::move(seen));
    }
  }

  void observe(const Event & /*event*/, const analysis::Path & /*path*/) override {}
  void endStep(llvm::ArrayRef<State> /*states*/) override {}
  [[nodiscard]] std::size_t mark() const override { return seen_.size(); }
  void rollBack(std::size_t mark) override { seen_.resize(mark); }
  void finish(const analysis::World & /*world*/, bool /*intact*/) override {}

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
    // A pointer that moves has no one offset.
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

PointerTargets findPointerTargets(llvm::ArrayRef<ir::Unit> units, const LintOptions &options,
                                  const Mention &mention) {
  const auto program = std::make_shared<const analysis::Program>(units, options.contracts);
  const Probes probes = placeProbes(*program, mention);
  PointerTargets found{.expression = probes.expression};
  if (probes.at.empty())
    return found;
  if (options.memo != nullptr)
    options.memo->begin(program);
  const auto makeTracer = [&] { return std::make_unique<Tracer>(probes); };
  std::vector<PointerTarget> fallbacks;
  for (const analysis::EntryResult &entry :
       analysis::analyse(*program, makeTracer, options.jobs, /*callsCanFail=*/false, options.memo))
    if (!entry.isRecalled)
      for (const Sighting &seen : static_cast<const Tracer &>(*entry.observer).seen())
        merge(seen.isFallback ? fallbacks : found.targets, seen.target);
  if (found.targets.empty())
    found.targets = std::move(fallbacks);
  return found;
}

} // namespace cutidy::checks
