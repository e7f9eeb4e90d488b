#pragma once

#include <cstdint>

namespace cutidy::contracts {

/// Whether a memset's value is its own low `unit` bytes repeated to a width of two or four bytes,
/// as 0, -1, 0xffff and 0x3f3f3f3f are. The author of such a value knows that memset repeats bytes,
/// so reporting it would be a false positive.
constexpr bool spellsOutRepeat(std::int64_t value, std::int64_t unit) {
  const auto bits = static_cast<std::uint32_t>(value);
  if (unit == 1)
    return bits == (bits & 0xFFU) * 0x0101U || bits == (bits & 0xFFU) * 0x01010101U;
  return unit != 2 || bits == (bits & 0xFFFFU) * 0x00010001U;
}

} // namespace cutidy::contracts
