#pragma once

#include <cstdint>

namespace cutidy::contracts {

/// Whether a memset's value is its own low `unit` bytes, written out two or four bytes wide, as 0,
/// -1, 0xffff and 0x3f3f3f3f are. Whoever writes such a value knows that the bytes get repeated.
constexpr bool spellsOutRepeat(std::int64_t value, std::int64_t unit) {
  const auto bits = static_cast<std::uint32_t>(value);
  if (unit == 1)
    return bits == (bits & 0xFFU) * 0x0101U || bits == (bits & 0xFFU) * 0x01010101U;
  return unit != 2 || bits == (bits & 0xFFFFU) * 0x00010001U;
}

} // namespace cutidy::contracts
