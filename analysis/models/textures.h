#pragma once

#include "analysis/memory/state.h"

#include <optional>

/// What a texture reference or a texture object is bound to.
namespace cutidy::analysis {

struct BoundMemory {
  Value start;
  /// Up to the last byte, or for pitched memory up to the first byte of the last row.
  Polynomial bytes = Polynomial::unknown();
};

/// A null `start` unbinds the texture. Unknown `bytes` stand for the rest of the allocation.
void bindTexture(State &state, const Value &texture, BoundMemory memory);
std::optional<BoundMemory> memoryBoundTo(State &state, const Value &texture);

} // namespace cutidy::analysis
