#pragma once

#include "runtime/shadow/shadow.h"

#include <cstddef>

namespace cutidy::runtime {

/// Marks as lost the blocks that no word of the program's memory points to. It looks while the
/// program allocates, not when it ends: by then `main` has returned and everything looks lost.
class LeakScanner {
public:
  /// Scans each time the number of live blocks has grown by half, until a budget is spent.
  void beforeAllocation(Shadow &shadow);

private:
  std::size_t nextScanAt_ = 1;
  std::size_t bytesLeft_ = std::size_t{512} << 20U;
};

} // namespace cutidy::runtime
