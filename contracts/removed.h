#pragma once

#include <optional>
#include <string>
#include <string_view>

/// What to use instead of a function that current toolkits have removed, as a phrase for messages.
/// Empty if the function is not known to have been removed.
namespace cutidy::contracts {

std::optional<std::string> successorOfFunction(std::string_view name);
/// What to use instead of a removed header. `header` is as it is written in the `#include`.
std::optional<std::string> successorOfHeader(std::string_view header);

} // namespace cutidy::contracts
