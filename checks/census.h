#pragma once

#include "analysis/events.h"

#include <llvm/ADT/DenseMap.h>

#include <tuple>

namespace cutidy::checks {

/// How much the analysis knew of the calls that hand memory to CUDA. Each written call counts once,
/// and is known if it was for any of its callers.
struct CallCounts {
  unsigned reached = 0;
  unsigned pointersKnown = 0; ///< The memory space of every pointer.
  unsigned sized = 0;         ///< Those of `reached` that have a size.
  unsigned sizesKnown = 0;    ///< That size, and the extent of each buffer that it is for.

  static auto members(auto &s) {
    return std::tie(s.reached, s.pointersKnown, s.sized, s.sizesKnown);
  }
};

class Census {
public:
  void observe(const analysis::Event &event, const analysis::Path &path);
  void add(const Census &other);
  [[nodiscard]] CallCounts count(llvm::function_ref<bool(llvm::StringRef file)> isReported) const;

private:
  struct Knowledge {
    bool pointers = false;
    bool sized = false;
    bool sizes = false;
  };
  using Place = std::pair<ir::Name, unsigned>;

  void note(const Place &place, const Knowledge &knowledge);

  llvm::DenseMap<Place, Knowledge> calls_;
};

} // namespace cutidy::checks
