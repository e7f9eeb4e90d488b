#pragma once

#include <string_view>

/// The linter and the runtime give one mistake one name.
namespace cutidy::check_names {

inline constexpr std::string_view addressOfPointer = "cuda-address-of-pointer";
inline constexpr std::string_view allocArgument = "cuda-alloc-argument";
inline constexpr std::string_view bufferOverflow = "cuda-buffer-overflow";
inline constexpr std::string_view copyDirection = "cuda-copy-direction";
inline constexpr std::string_view hostDeref = "cuda-host-deref";
inline constexpr std::string_view pitch = "cuda-pitch";
inline constexpr std::string_view sizeMismatch = "cuda-size-mismatch";
inline constexpr std::string_view typeMismatch = "cuda-type-mismatch";

} // namespace cutidy::check_names
