#pragma once

#include "contracts/contract.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The built-in contracts, from contracts/tables.
namespace cutidy::contracts {

struct Row {
  std::string_view table; ///< The file's name.
  std::string name;
  std::string_view choice; ///< What the name took from the first pair of braces in its row.
  std::string_view body;   ///< From the parameters on.

  /// The row as it would be written for this name alone.
  [[nodiscard]] std::string text() const;
};

/// The rows of a table, unparsed, with one for each name that a short form stands for.
std::vector<Row> splitRows(std::string_view table, std::string_view text);

/// The rows of every table, in order of name.
const std::vector<Row> &builtInRows();

/// Drops what headers add to a name: `__builtin_`, `_v2`, `_ptds` and the like.
std::string_view plainName(std::string_view name);

/// Whether `name` is a CUDA or CUDA library function with a contract.
bool isCudaFunction(std::string_view name);

/// Prefers the longest row that has no more parameters than the call has arguments.
std::optional<Contract> findContract(std::string_view name, std::size_t arguments);

} // namespace cutidy::contracts
