#pragma once

#include "contracts/contract.h"

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

/// The built-in contracts, from contracts/tables.
namespace cutidy::contracts {

struct Row {
  std::string_view table; ///< The file's name.
  std::string_view name;
  std::string_view text;
};

/// Every row, unparsed, in order of name.
const std::vector<Row> &builtInRows();

/// Drops what headers add to a name: `__builtin_`, `_v2`, `_ptds` and the like.
std::string_view plainName(std::string_view name);

/// Whether `name` is a CUDA or CUDA library function with a contract.
bool isCudaFunction(std::string_view name);

/// Among overloads, prefers the row that has as many parameters as the call has arguments.
std::optional<Contract> findContract(std::string_view name, std::size_t arguments);

} // namespace cutidy::contracts
