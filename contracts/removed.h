#pragma once

#include <optional>
#include <string>
#include <string_view>

/// What replaces the functions and headers that current toolkits have dropped.
namespace cutidy::contracts {

std::optional<std::string> successorOfFunction(std::string_view name);
/// `header` is as it is written in the `#include`.
std::optional<std::string> successorOfHeader(std::string_view header);

} // namespace cutidy::contracts
