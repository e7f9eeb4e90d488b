#include "report/glob_list.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/GlobPattern.h>

namespace cutidy::report {

bool GlobList::Glob::matches(llvm::StringRef name) const {
  const auto glob = llvm::expectedToOptional(llvm::GlobPattern::create(pattern));
  return glob && glob->match(name);
}

GlobList::GlobList(llvm::StringRef text) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words, ", \t\r\n");
  for (llvm::StringRef word : words) {
    const bool positive = !word.consume_front("-");
    globs_.push_back({.pattern = word.str(), .positive = positive});
  }
}

bool GlobList::contains(llvm::StringRef name, bool otherwise) const {
  for (const Glob &glob : llvm::reverse(globs_))
    if (glob.matches(name))
      return glob.positive;
  return otherwise;
}

} // namespace cutidy::report
