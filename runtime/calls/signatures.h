#pragma once

#include "runtime/calls/signature.h"

#include <optional>
#include <string_view>

namespace cutidy::runtime {

/// The signature of a runtime or driver API function whose contract is checked; empty for any
/// other.
std::optional<Signature> findSignature(std::string_view plainName);

} // namespace cutidy::runtime
