#pragma once

#include "analysis/machine/events.h"

#include <llvm/ADT/MapVector.h>

namespace cutidy::driver {

/// How much was known at a call that hands memory to CUDA.
struct CallKnowledge {
  ir::Span span;
  bool isSized = false;
  analysis::Evidence pointerLoss; ///< `Reason::None` if every pointer's memory space was known.
  /// `Reason::None` if the size argument and each buffer's extent were known.
  analysis::Evidence sizeLoss;

  static auto members(auto &s) { return std::tie(s.span, s.isSized, s.pointerLoss, s.sizeLoss); }
};

struct LossCount {
  analysis::Reason reason = analysis::Reason::None;
  unsigned calls = 0;
  analysis::Evidence example; ///< The loss that affected the most calls.
};

struct CallCounts {
  unsigned reached = 0;
  unsigned pointersKnown = 0;
  unsigned sized = 0; ///< Those of `reached` that have a size.
  unsigned sizesKnown = 0;
  /// Most frequent first. Each call counts once: for its unknown pointer if it has one, and
  /// otherwise for its unknown size.
  std::vector<LossCount> losses;
};

/// Counts how much was known at CUDA calls, for `--stats`. Each call site counts once, and counts
/// as known if it was known in any calling context.
class Census {
public:
  void observe(const analysis::Event &event, const analysis::Path &path);
  void add(const CallKnowledge &call);

  [[nodiscard]] std::vector<CallKnowledge> calls() const;
  [[nodiscard]] CallCounts count(llvm::function_ref<bool(llvm::StringRef file)> isReported) const;

private:
  llvm::MapVector<std::pair<ir::Name, unsigned>, CallKnowledge> calls_;
};

} // namespace cutidy::driver
