#pragma once

#include "analysis/machine/events.h"

namespace cutidy::checks {

/// Whether a launch was shown to keep within its buffers, and if not, why.
struct BoundsProof {
  enum class Kind : std::uint8_t {
    InBounds,
    UnknownKernel, ///< Some of its code was not seen, or goes through a pointer that is not known.
    UnknownExtent,
    NotShown,
  };

  Kind kind = Kind::InBounds;
  ir::Span access; ///< The access in question, if there is one.
};

/// Tries to show that every access of the launch is in bounds, for all inputs that take this path.
/// Where a size is not a constant, the kernel's indices are taken not to outgrow their types.
BoundsProof proveBounds(const analysis::State &state, const analysis::Binding &binding);

} // namespace cutidy::checks
