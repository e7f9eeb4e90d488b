#pragma once

#include "checks/support/draft.h"

#include <set>
#include <tuple>

namespace cutidy::driver {

/// Tracks the root causes of the findings reported so far, so that one mistake gives one finding.
class Causes {
public:
  /// Registers the draft's causes and returns true, or returns false if an earlier finding has one
  /// of them. `reportedAt` is the finding's location, and `isBlamed` says that this is
  /// `draft.blamed`.
  bool claim(const checks::Draft &draft, const ir::Span &reportedAt, bool isBlamed);

private:
  using Key = std::tuple<const void *, unsigned, const void *, unsigned>;
  static Key keyOf(const ir::Span &span, const ir::Span &detail);

  std::set<Key> taken_;
  /// Events inside helpers for which a caller was blamed. They are not reported again in the
  /// helper, but a second caller can still be blamed for its own mistake.
  std::set<Key> reached_;
};

} // namespace cutidy::driver
