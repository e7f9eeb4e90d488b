#include "driver/inspect/launch_bounds.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>

namespace cutidy::driver {
namespace {

using checks::BoundsProof;

/// A launch as one entry gets to it.
struct Sighting {
  LaunchBounds bounds;
  const ir::Function *entry = nullptr;
  llvm::SmallVector<const ir::Function *> callees; ///< Those between the entry and the launch.
};

class Prover : public analysis::Observer {
public:
  explicit Prover(llvm::function_ref<bool(const ir::Span &)> isWanted) : isWanted_(isWanted) {}

  void observe(const analysis::Event &event, const analysis::Path &path) override {
    const auto *launch = std::get_if<analysis::Launch>(&event);
    if (launch == nullptr || path.state.isDegenerate || !isWanted_(path.site.span))
      return;
    Sighting sighting{{path.site.span}};
    for (const analysis::Frame *frame = path.site.frame; frame != nullptr; frame = frame->caller)
      sighting.callees.push_back(frame->routine->function);
    sighting.entry = sighting.callees.pop_back_val();
    // One failure settles it, and each attempt is slow.
    if (llvm::any_of(sightings_, [&](const Sighting &seen) {
          return seen.bounds.launch == path.site.span && seen.callees == sighting.callees &&
                 seen.bounds.proof.kind != BoundsProof::Kind::InBounds;
        }))
      return;
    sighting.bounds.proof = checks::proveBounds(path.state, launch->binding);
    sightings_.push_back(std::move(sighting));
  }

  [[nodiscard]] std::size_t mark() const override { return sightings_.size(); }
  void rollBack(std::size_t mark) override { sightings_.resize(mark); }
  [[nodiscard]] llvm::ArrayRef<Sighting> sightings() const { return sightings_; }

private:
  llvm::function_ref<bool(const ir::Span &)> isWanted_;
  std::vector<Sighting> sightings_;
};

} // namespace

std::vector<LaunchBounds> proveLaunches(Analysis &analysis, llvm::ArrayRef<Entry> entries,
                                        llvm::function_ref<bool(const ir::Span &)> isWanted) {
  llvm::MapVector<std::pair<ir::Name, unsigned>, std::vector<Sighting>> byLaunch;
  llvm::DenseSet<const Record *> seen;
  for (const Entry &entry : entries) {
    if (!entry.record || !entry.routine->effects.callsCuda ||
        !seen.insert(entry.record.get()).second)
      continue;
    Prover prover(isWanted);
    analysis.passes().watch(entry, prover);
    for (const Sighting &sighting : prover.sightings())
      byLaunch[{sighting.bounds.launch.file, sighting.bounds.launch.offset}].push_back(sighting);
  }

  std::vector<LaunchBounds> all;
  for (const std::vector<Sighting> &sightings : llvm::make_second_range(byLaunch)) {
    // A function on its own does not know its buffers' sizes. Its callers' analyses speak for it.
    llvm::DenseSet<const ir::Function *> called;
    for (const Sighting &sighting : sightings)
      called.insert_range(sighting.callees);
    const auto failure = llvm::find_if(sightings, [&](const Sighting &sighting) {
      return sighting.bounds.proof.kind != BoundsProof::Kind::InBounds &&
             !called.contains(sighting.entry);
    });
    all.push_back(failure != sightings.end() ? failure->bounds
                                             : LaunchBounds{sightings.front().bounds.launch});
  }
  return all;
}

std::optional<LaunchBounds> proveLaunchAt(Analysis &analysis, llvm::StringRef file,
                                          unsigned offset) {
  const ir::Span there{ir::Name(file), 0, 0, offset};
  const auto startsThere = [&](const ir::Span &span) {
    return span.file == there.file && span.offset == offset;
  };
  llvm::SetVector<const ir::Function *> functions;
  for (const analysis::Routine &routine : analysis.tree().routines()) {
    if (!routine.function->extent.contains(there))
      continue;
    for (const ir::Instruction &instruction : routine.body().code) {
      if (instruction.op != ir::Op::Call || !startsThere(instruction.span))
        continue;
      const ir::Call &call = routine.body().calls[instruction.number];
      const contracts::Contract *contract = routine.callees[call.link].contract;
      if (call.kind == ir::CallKind::Launch ||
          (contract != nullptr && contract->find(contracts::Verb::Launch) != nullptr))
        functions.insert(routine.function);
    }
  }
  const std::vector<LaunchBounds> found =
      proveLaunches(analysis, analysis.entriesThrough(functions.getArrayRef()), startsThere);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

} // namespace cutidy::driver
