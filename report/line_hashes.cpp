#include "report/line_hashes.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>

#include <map>

namespace cutidy::report {
namespace {

constexpr std::size_t unitsHashed = 100;
constexpr std::uint64_t multiplier = 37;
constexpr llvm::UTF16 endOfFile = 0xFFFF;

/// The text as GitHub hashes it: UTF-16, without spaces and tabs, and with every line end as LF.
llvm::SmallVector<llvm::UTF16> significantUnits(llvm::StringRef bytes) {
  const std::string valid = llvm::json::isUTF8(bytes) ? bytes.str() : llvm::json::fixUTF8(bytes);
  std::string text;
  char previous = '\0';
  for (const char character : valid) {
    if (character != ' ' && character != '\t' && (character != '\n' || previous != '\r'))
      text += character == '\r' ? '\n' : character;
    previous = character;
  }
  llvm::SmallVector<llvm::UTF16> units;
  llvm::convertUTF8ToUTF16String(text, units);
  units.push_back(endOfFile);
  return units;
}

} // namespace

std::vector<std::string> githubLineHashes(llvm::StringRef bytes) {
  const llvm::SmallVector<llvm::UTF16> units = significantUnits(bytes);
  std::vector<std::string> hashes;
  std::map<std::uint64_t, unsigned> counts;
  for (std::size_t start = 0; start < units.size(); ++start) {
    if (start != 0 && units[start - 1] != '\n')
      continue;
    std::uint64_t hash = 0;
    for (std::size_t at = start; at < start + unitsHashed; ++at)
      hash = hash * multiplier + (at < units.size() ? units[at] : 0);
    hashes.push_back(llvm::utohexstr(hash, /*LowerCase=*/true) + ":" +
                     std::to_string(++counts[hash]));
  }
  return hashes;
}

} // namespace cutidy::report
