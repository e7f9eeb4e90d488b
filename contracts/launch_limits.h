#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

/// The limits of a launch, which are the same on every GPU that CUDA 13 supports.
namespace cutidy::contracts {

using Dimensions = std::array<std::uint64_t, 3>;

inline constexpr Dimensions largestGrid = {2147483647, 65535, 65535};
inline constexpr Dimensions largestBlock = {1024, 1024, 64};
inline constexpr std::uint64_t mostThreadsInBlock = 1024;

/// The most dynamic shared memory that a launch can ask for, unless the program raises the limit
/// with `cudaFuncAttributeMaxDynamicSharedMemorySize`.
inline constexpr std::uint64_t mostSharedBytesByDefault = 49152;

/// Says which limit a shape breaks, such as "grid.y is 70000, and the limit is 65535".
std::optional<std::string> brokenLaunchLimit(const Dimensions &grid, const Dimensions &block);

} // namespace cutidy::contracts
