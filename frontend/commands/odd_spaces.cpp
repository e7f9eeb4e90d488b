#include "frontend/commands/odd_spaces.h"

#include "support/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

namespace cutidy::frontend {
namespace {

/// Whether the word is a path that exists, or an option joined to one.
bool namesPath(llvm::StringRef word, llvm::StringRef directory) {
  const auto exists = [&](llvm::StringRef path) {
    return !path.empty() && llvm::sys::fs::exists(support::joinPath(directory, path));
  };
  const auto isJoinedTo = [&](llvm::StringRef option) {
    return word.starts_with(option) && exists(word.drop_front(option.size()));
  };
  return exists(word.split('=').second) ||
         llvm::any_of(std::initializer_list<llvm::StringRef>{"", "@", "-I", "-iquote", "-isystem",
                                                             "-idirafter", "-include"},
                      isJoinedTo);
}

} // namespace

std::vector<std::string> partedAtOddSpaces(const CommandLine &line) {
  constexpr llvm::StringRef oddSpace = "\u00A0";
  std::vector<std::string> words;
  for (const llvm::StringRef word : line.words) {
    if (!word.contains(oddSpace)) {
      words.push_back(word.str());
      continue;
    }
    // Bounds the search: a file name or quoted string is rejoined from at most this many pieces.
    constexpr std::size_t mostPieces = 16;
    const auto all = llvm::to_vector(llvm::split(word, oddSpace));
    for (llvm::ArrayRef<llvm::StringRef> pieces = all; !pieces.empty();) {
      const auto joined = [&](std::size_t count) {
        return llvm::StringRef(pieces[0].begin(), pieces[count - 1].end() - pieces[0].begin());
      };
      std::size_t count = std::min(pieces.size(), mostPieces);
      while (count > 1 && !namesPath(joined(count), line.directory))
        --count;
      while (count < std::min(pieces.size(), mostPieces) && joined(count).count('"') % 2 != 0)
        ++count;
      if (!joined(count).empty())
        words.push_back(joined(count).str());
      pieces = pieces.drop_front(count);
    }
  }
  return words;
}

} // namespace cutidy::frontend
