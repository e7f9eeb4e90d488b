#pragma once

#include "analysis/machine/events.h"

#include <llvm/ADT/MapVector.h>

namespace cutidy::driver {

/// How much was known at a call that hands memory to CUDA.
struct CallKnowledge {
  ir::Span span;
  bool isSized = false;
  analysis::Evidence pointerLoss; ///< Seen if the space of every pointer was known.
  analysis::Evidence sizeLoss;    ///< Seen if the size was, and the extent of each buffer for it.

  static auto members(auto &s) { return std::tie(s.span, s.isSized, s.pointerLoss, s.sizeLoss); }
};

struct LossCount {
  analysis::Reason reason = analysis::Reason::None;
  unsigned calls = 0;
  analysis::Evidence example; ///< The one that cost the most calls.
};

struct CallCounts {
  unsigned reached = 0;
  unsigned pointersKnown = 0;
  unsigned sized = 0; ///< Those of `reached` that have a size.
  unsigned sizesKnown = 0;
  /// Commonest first. A call counts once: for a pointer if it has an unknown one, else for a size.
  std::vector<LossCount> losses;
};

/// Each written call counts once, and is known if it was for any of its callers.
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
