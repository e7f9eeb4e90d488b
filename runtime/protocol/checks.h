#pragma once

#include "contracts/check_names.h"

#include <array>

namespace cutidy::runtime {

/// The checks that `cutidy run` reports under.
inline constexpr std::array runtimeChecks = {
    check_names::addressOfPointer,  check_names::aliasedBuffers,
    check_names::allocArgument,     check_names::apiError,
    check_names::bufferOverflow,    check_names::callContext,
    check_names::copyDirection,     check_names::doubleFree,
    check_names::hostDeref,         check_names::hostPointerOnDevice,
    check_names::launchConfig,      check_names::leak,
    check_names::memsetValue,       check_names::mismatchedFree,
    check_names::missingSync,       check_names::pitch,
    check_names::scratchBuffer,     check_names::sizeOverflow,
    check_names::symbolMisuse,      check_names::unallocated,
    check_names::uninitializedRead, check_names::useAfterFree,
    check_names::wrongReduction,    check_names::streamCapture,
    check_names::streamRace,        check_names::wrongDevice,
};

} // namespace cutidy::runtime
