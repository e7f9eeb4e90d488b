#include "contracts/table.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <span>
#include <tuple>

namespace cutidy::contracts {
namespace {

struct Table {
  std::string_view name;
  const char *text; ///< Not a string_view: too long to take its length at compile time.
};

constexpr auto tables = std::to_array<Table>({
#include "tables.inc"
});

bool isCuda(const Row &row) {
  return !row.table.starts_with("host_");
}

/// Whether a call may match this row with fewer arguments than the row has parameters. The runtime
/// API has default arguments, which Clang does not fill in for a call that fails to compile. In
/// other libraries a shorter call is to a different function of the same name, such as the legacy
/// cuBLAS one without a handle.
bool hasDefaultArguments(const Row &row) {
  return row.table.starts_with("runtime_api");
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \n";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Adds `row` once for each way to continue its name with `pattern`, such as `{S,D}gemm`.
void expand(Row row, std::string_view pattern, bool hasChosen, std::vector<Row> &rows) {
  const std::size_t open = pattern.find('{');
  const std::size_t close = pattern.find('}', open);
  if (close == std::string_view::npos) {
    row.name += pattern;
    rows.push_back(std::move(row));
    return;
  }
  row.name += pattern.substr(0, open);
  for (std::size_t start = open + 1; start <= close;) {
    const std::size_t end = std::min(pattern.find(',', start), close);
    const std::string_view choice = trimmed(pattern.substr(start, end - start));
    expand({row.table, row.name + std::string(choice), hasChosen ? row.choice : choice, row.body},
           pattern.substr(close + 1), true, rows);
    start = end + 1;
  }
}

std::span<const Row> rowsNamed(std::string_view name) {
  constexpr std::string_view standard = "std::";
  const std::span<const Row> rows =
      std::ranges::equal_range(builtInRows(), std::string_view(plainName(name)), {},
                               [](const Row &row) { return std::string_view(row.name); });
  return rows.empty() && name.starts_with(standard) ? rowsNamed(name.substr(standard.size()))
                                                    : rows;
}

/// The rows for `name` + "_Ctx". An older NPP function is the current `_Ctx` one without its last
/// parameter, the stream context.
std::span<const Row> rowsWithContext(std::string_view name) {
  return name.starts_with("npp") ? rowsNamed(std::string(name) + "_Ctx") : std::span<const Row>();
}

std::optional<Contract> parse(const Row &row) {
  auto parsed = parseContract(row.text());
  auto *contract = std::get_if<Contract>(&parsed);
  if (contract == nullptr)
    return std::nullopt;
  contract->cuda = isCuda(row);
  return std::move(*contract);
}

} // namespace

std::string Row::text() const {
  constexpr std::string_view blank = "{}";
  std::string result = name + std::string(body);
  for (std::size_t at = 0; (at = result.find(blank, at)) != std::string::npos;)
    result.replace(at, blank.size(), choice);
  return result;
}

/// A row starts in the first column and goes on through the indented lines below it.
std::vector<Row> splitRows(std::string_view table, std::string_view text) {
  std::vector<Row> rows;
  while (!text.empty()) {
    std::size_t end = text.find('\n');
    while (end != std::string_view::npos && text.substr(end + 1).starts_with(' '))
      end = text.find('\n', end + 1);
    const std::string_view row = text.substr(0, end);
    text.remove_prefix(std::min(text.size(), row.size() + 1));
    const std::string_view names = row.substr(0, row.find('('));
    if (!row.empty() && !row.starts_with('#'))
      expand({.table = table, .body = row.substr(names.size())}, trimmed(names), false, rows);
  }
  return rows;
}

const std::vector<Row> &builtInRows() {
  // Never destroyed: the runtime needs it for calls that a program's own destructors make.
  static const auto &rows = *new std::vector<Row>([] {
    std::vector<Row> all;
    for (const Table &table : tables)
      std::ranges::move(splitRows(table.name, table.text), std::back_inserter(all));
    std::ranges::sort(all, {}, [](const Row &row) { return std::tie(row.name, row.body); });
    return all;
  }());
  return rows;
}

std::string plainName(std::string_view name) {
  constexpr std::string_view builtin = "__builtin_";
  if (name.starts_with(builtin))
    name.remove_prefix(builtin.size());
  for (const std::string_view suffix : {"_ptds", "_ptsz", "_v2", "_v3", "_v4"})
    if (name.ends_with(suffix))
      name.remove_suffix(suffix.size());
  constexpr std::string_view wide = "_v2_64";
  if (name.ends_with(wide))
    return std::string(name.substr(0, name.size() - wide.size())) + "_64";
  return std::string(name);
}

bool isCudaFunction(std::string_view name) {
  return std::ranges::any_of(rowsNamed(name), isCuda) || !rowsWithContext(name).empty();
}

std::optional<Contract> findContract(std::string_view name, std::size_t arguments) {
  std::optional<Contract> best;
  std::optional<Contract> longer;
  for (const Row &row : rowsNamed(name)) {
    auto contract = parse(row);
    if (!contract)
      continue;
    const std::size_t parameters = contract->parameters.size();
    if (parameters <= arguments && (!best || parameters > best->parameters.size()))
      best = std::move(contract);
    else if (parameters > arguments && !longer && hasDefaultArguments(row))
      longer = std::move(contract);
  }
  for (const Row &row : rowsWithContext(name)) {
    auto contract = parse(row);
    if (!best && contract && contract->parameters.size() == arguments + 1) {
      contract->name = name;
      best = std::move(contract);
    }
  }
  return best ? std::move(best) : std::move(longer);
}

} // namespace cutidy::contracts
