#include "support/sizes.h"

#include "support/errors.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <cmath>

namespace cutidy::support {
namespace {

constexpr llvm::StringRef units = "KMGT";

double bytesIn(std::size_t unit) {
  return std::pow(1024.0, static_cast<double>(unit + 1));
}

} // namespace

llvm::Expected<std::uint64_t> parseSize(llvm::StringRef text) {
  constexpr double largest = 0x1p60;
  if (text == "0")
    return 0;
  const llvm::StringRef digits =
      text.take_while([](char c) { return llvm::isDigit(c) || c == '.'; });
  llvm::StringRef suffix = text.drop_front(digits.size()).ltrim();
  if (!suffix.consume_back_insensitive("iB"))
    suffix.consume_back_insensitive("B");
  const std::size_t unit =
      suffix.size() == 1 ? units.find_insensitive(suffix.front()) : llvm::StringRef::npos;
  double number = 0;
  if (unit == llvm::StringRef::npos || digits.empty() || !llvm::to_float(digits, number) ||
      number * bytesIn(unit) > largest)
    return failure("'" + text + "' is not a size such as 500M or 4G");
  return static_cast<std::uint64_t>(number * bytesIn(unit));
}

std::string formatSize(std::uint64_t bytes) {
  const auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  while (unit + 1 < units.size() && amount >= bytesIn(unit + 1))
    ++unit;
  const std::string text = llvm::formatv("{0:F1}", amount / bytesIn(unit));
  llvm::StringRef number = text;
  number.consume_back(".0");
  return number.str() + " " + units[unit] + "iB";
}

} // namespace cutidy::support
