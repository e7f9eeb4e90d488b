#pragma once

#include "checks/support/draft.h"

#include <set>
#include <tuple>

namespace cutidy::driver {

/// The causes of the findings so far, by which one mistake gives one finding.
class Causes {
public:
  /// Takes the draft's causes, unless one is taken already. `reportedAt` is the finding's place.
  bool claim(const checks::Draft &draft, const ir::Span &reportedAt, bool isBlamed);

private:
  using Key = std::tuple<const void *, unsigned, const void *, unsigned>;
  static Key keyOf(const ir::Span &span, const ir::Span &detail);

  std::set<Key> taken_;
  /// Events in helpers that a caller was blamed for. Another caller can make its own mistake.
  std::set<Key> reached_;
};

} // namespace cutidy::driver
