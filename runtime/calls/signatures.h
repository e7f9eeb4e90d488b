#pragma once

#include "runtime/calls/signature.h"

#include <optional>
#include <string_view>

namespace cutidy::runtime {

/// For the functions of the runtime and driver APIs whose contracts are checked.
std::optional<Signature> findSignature(std::string_view plainName);

} // namespace cutidy::runtime
