#include "contracts/table.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <span>

namespace cutidy::contracts {
namespace {

struct Table {
  std::string_view name;
  std::string_view text;
};

constexpr auto tables = std::to_array<Table>({
#include "tables.inc"
});

bool isCuda(const Row &row) {
  return !row.table.starts_with("host_");
}

/// A row starts in the first column and goes on through the indented lines below it.
void addRows(const Table &table, std::vector<Row> &rows) {
  for (std::string_view rest = table.text; !rest.empty();) {
    std::size_t end = rest.find('\n');
    while (end != std::string_view::npos && rest.substr(end + 1).starts_with(' '))
      end = rest.find('\n', end + 1);
    const std::string_view text = rest.substr(0, end);
    rest.remove_prefix(std::min(rest.size(), text.size() + 1));
    if (!text.empty() && !text.starts_with('#'))
      rows.push_back({table.name, text.substr(0, text.find('(')), text});
  }
}

std::span<const Row> rowsNamed(std::string_view name) {
  constexpr std::string_view standard = "std::";
  const std::span<const Row> rows =
      std::ranges::equal_range(builtInRows(), plainName(name), {}, &Row::name);
  return rows.empty() && name.starts_with(standard) ? rowsNamed(name.substr(standard.size()))
                                                    : rows;
}

} // namespace

const std::vector<Row> &builtInRows() {
  static const std::vector<Row> rows = [] {
    std::vector<Row> all;
    for (const Table &table : tables)
      addRows(table, all);
    std::ranges::sort(all, {}, [](const Row &row) { return std::pair(row.name, row.text); });
    return all;
  }();
  return rows;
}

std::string_view plainName(std::string_view name) {
  constexpr std::string_view builtin = "__builtin_";
  if (name.starts_with(builtin))
    name.remove_prefix(builtin.size());
  for (const std::string_view suffix : {"_ptds", "_ptsz", "_v2", "_v3"})
    if (name.ends_with(suffix))
      name.remove_suffix(suffix.size());
  return name;
}

bool isCudaFunction(std::string_view name) {
  return std::ranges::any_of(rowsNamed(name), isCuda);
}

std::optional<Contract> findContract(std::string_view name, std::size_t arguments) {
  std::optional<Contract> best;
  for (const Row &row : rowsNamed(name)) {
    auto parsed = parseContract(row.text);
    auto *contract = std::get_if<Contract>(&parsed);
    if (contract == nullptr)
      continue;
    contract->cuda = isCuda(row);
    if (contract->parameters.size() == arguments)
      return std::move(*contract);
    if (!best)
      best = std::move(*contract);
  }
  return best;
}

} // namespace cutidy::contracts
