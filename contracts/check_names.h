#pragma once

#include <string_view>

/// The names of the checks. The linter and the runtime share them, so that both report a given
/// mistake under the same name.
namespace cutidy::check_names {

inline constexpr std::string_view addressOfPointer = "cuda-address-of-pointer";
inline constexpr std::string_view aliasedBuffers = "cuda-aliased-buffers";
inline constexpr std::string_view allocArgument = "cuda-alloc-argument";
inline constexpr std::string_view apiError = "cuda-api-error";
inline constexpr std::string_view bufferOverflow = "cuda-buffer-overflow";
inline constexpr std::string_view callContext = "cuda-call-context";
inline constexpr std::string_view copyDirection = "cuda-copy-direction";
inline constexpr std::string_view defaultStream = "cuda-default-stream";
inline constexpr std::string_view deviceGuard = "cuda-device-guard";
inline constexpr std::string_view doubleFree = "cuda-double-free";
inline constexpr std::string_view hostDeref = "cuda-host-deref";
inline constexpr std::string_view hostPointerOnDevice = "cuda-host-pointer-on-device";
inline constexpr std::string_view kernelOverflow = "cuda-kernel-overflow";
inline constexpr std::string_view kernelParameter = "cuda-kernel-parameter";
inline constexpr std::string_view launchConfig = "cuda-launch-config";
inline constexpr std::string_view launchCoverage = "cuda-launch-coverage";
inline constexpr std::string_view leak = "cuda-leak";
inline constexpr std::string_view leakOnError = "cuda-leak-on-error";
inline constexpr std::string_view memsetValue = "cuda-memset-value";
inline constexpr std::string_view mismatchedFree = "cuda-mismatched-free";
inline constexpr std::string_view missingSync = "cuda-missing-sync";
inline constexpr std::string_view pitch = "cuda-pitch";
inline constexpr std::string_view removedApi = "cuda-removed-api";
inline constexpr std::string_view scratchBuffer = "cuda-scratch-buffer";
inline constexpr std::string_view sizeMismatch = "cuda-size-mismatch";
inline constexpr std::string_view sizeOverflow = "cuda-size-overflow";
inline constexpr std::string_view streamCapture = "cuda-stream-capture";
inline constexpr std::string_view streamRace = "cuda-stream-race";
inline constexpr std::string_view symbolMisuse = "cuda-symbol-misuse";
inline constexpr std::string_view tensorLayout = "cuda-tensor-layout";
inline constexpr std::string_view typeMismatch = "cuda-type-mismatch";
inline constexpr std::string_view unallocated = "cuda-unallocated";
inline constexpr std::string_view uncheckedCall = "cuda-unchecked-call";
inline constexpr std::string_view uncheckedLaunch = "cuda-unchecked-launch";
inline constexpr std::string_view uninitializedRead = "cuda-uninitialized-read";
inline constexpr std::string_view useAfterFree = "cuda-use-after-free";
inline constexpr std::string_view wrongDevice = "cuda-wrong-device";
inline constexpr std::string_view wrongReduction = "cuda-wrong-reduction";

} // namespace cutidy::check_names
