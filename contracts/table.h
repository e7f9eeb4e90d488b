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
  std::string_view table; ///< The name of the table file that the row is from.
  std::string name;
  /// The alternative taken from the name's first braces: "S" for `cublasSgemm` from
  /// `cublas{S,D}gemm`. It replaces each `{}` in `body`.
  std::string_view choice;
  std::string_view body; ///< The rest of the row, from the parameter list on.

  /// The row as it would be written for this name alone.
  [[nodiscard]] std::string text() const;
};

/// Splits a table into unparsed rows. A row named `cublas{S,D}gemm` gives one row for each name.
std::vector<Row> splitRows(std::string_view table, std::string_view text);

/// The rows of every table, in order of name.
const std::vector<Row> &builtInRows();

/// Drops what headers add to a name: `__builtin_`, `_v2`, `_ptds` and the like.
std::string plainName(std::string_view name);

/// Whether `name` is a CUDA or CUDA library function with a contract.
bool isCudaFunction(std::string_view name);

/// The built-in contract for a call with `arguments` arguments. Of the rows for `name`, prefers the
/// one with the most parameters that does not have more than the call has arguments.
std::optional<Contract> findContract(std::string_view name, std::size_t arguments);

} // namespace cutidy::contracts
