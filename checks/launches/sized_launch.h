#pragma once

#include "analysis/formulas/search.h"
#include "analysis/machine/events.h"
#include "analysis/values/valuation.h"

namespace cutidy::checks {

using analysis::Binding;
using analysis::Footprint;
using analysis::Range;
using analysis::Valuation;

/// One thread of a launch making one access.
struct Touch {
  std::array<std::int64_t, analysis::axes> thread{};
  std::array<std::int64_t, analysis::axes> block{};
  std::int64_t offset = 0; ///< From the pointer that the kernel is given.
  // NOLINTNEXTLINE(*-redundant-member-init): the map's default constructor is explicit.
  analysis::Box point = analysis::Box(); ///< The values of all the footprint's variables.
};

/// A launch whose sizes are numbers, and the search of its threads.
class SizedLaunch {
public:
  /// What `inputs` does not decide is left unknown.
  SizedLaunch(const Binding &binding, const analysis::Symbols &symbols, Valuation inputs);

  /// Whether the grid and the block are known, and within CUDA's limits.
  [[nodiscard]] bool starts() const { return starts_; }
  [[nodiscard]] const Footprint &footprint() const { return *binding_.footprint; }
  [[nodiscard]] std::int64_t blocks(std::size_t axis) const;
  [[nodiscard]] std::int64_t threads(std::size_t axis) const;
  [[nodiscard]] std::optional<std::int64_t> valueOf(const analysis::Polynomial &number) const;
  /// The offsets from the kernel's pointer at which the access lies inside its buffer.
  [[nodiscard]] std::optional<Range> roomFor(const Footprint::Access &access) const;
  /// The ranges of the indices, with the values of the arguments.
  [[nodiscard]] const analysis::Box &box() const { return box_; }

  /// The first thread that surely makes the access with `goals` met. `indices` confines some of the
  /// thread's indices, which may then lie outside the launch.
  std::optional<Touch> find(const Footprint::Access &access, llvm::ArrayRef<analysis::Goal> goals,
                            llvm::ArrayRef<analysis::Goal> indices = {});
  /// Where the thread whose index in the whole grid is (x, y, z) first makes the access.
  std::optional<std::int64_t> offsetAt(const Footprint::Access &access, std::int64_t x,
                                       std::int64_t y, std::int64_t z = 0);
  /// Whether the sizes and indices leave it open if any thread makes the access.
  bool dependsOnData(const Footprint::Access &access);
  /// Whether it is shown that no thread with such an index makes the access.
  bool skips(const Footprint::Access &access, const analysis::Goal &index);
  /// False only if it is shown that no thread makes the access at one of these offsets.
  bool mayReach(const Footprint::Access &access, Range offsets);

private:
  analysis::SearchResult search(const analysis::Box &box, const Footprint::Access &access,
                                llvm::ArrayRef<analysis::Goal> goals);
  /// The ranges of the indices, and of the counters of the loops around the access.
  analysis::Box boxFor(const Footprint::Access &access);
  std::int64_t lastIteration(const analysis::Box &box, const Footprint::Loop &loop);
  [[nodiscard]] bool getsToItsIteration(const analysis::Box &point,
                                        const Footprint::Access &access) const;

  const Binding &binding_;
  const analysis::Symbols &symbols_;
  Valuation inputs_;
  analysis::Box box_;
  bool starts_ = true;
  llvm::DenseMap<analysis::Formula, std::int64_t> lastIterations_; ///< By counter.
  std::size_t steps_ = 6'000; ///< What is left for all the searches of this launch.
};

/// The variables that decide whether and where a thread makes the access, in ascending order.
std::vector<analysis::Formula> partsOf(const Footprint &footprint, const Footprint::Access &access);

} // namespace cutidy::checks
