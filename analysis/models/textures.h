#pragma once

#include "analysis/memory/state.h"

#include <optional>

/// What a texture reference or a texture object is bound to.
namespace cutidy::analysis {

struct BoundMemory {
  Value start;
  Polynomial bytes = Polynomial::unknown(); ///< With any padding between its rows.
};

/// A null `start` unbinds the texture. Unknown `bytes` stand for the rest of the allocation.
void bindTexture(State &state, const Value &texture, BoundMemory memory);
std::optional<BoundMemory> memoryBoundTo(State &state, const Value &texture);

} // namespace cutidy::analysis
