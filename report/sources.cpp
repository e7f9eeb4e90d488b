#include "report/sources.h"

#include "support/unsaved.h"

#include <llvm/Support/FileSystem.h>

#include <algorithm>

namespace cutidy::report {

SourceFile::SourceFile(support::SourceText source) : source_(std::move(source)), starts_{0} {
  const std::string &text = source_.text;
  for (std::size_t at = 0; at < text.size(); ++at)
    if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n'))
      starts_.push_back(at + 1);
}

unsigned SourceFile::lineStart(unsigned number) const {
  return number >= 1 && number <= lineCount() ? starts_[number - 1] : source_.text.size();
}

llvm::StringRef SourceFile::line(unsigned number) const {
  const llvm::StringRef rest = llvm::StringRef(source_.text).substr(lineStart(number));
  return rest.take_front(rest.find_first_of("\r\n"));
}

unsigned SourceFile::lineAt(unsigned offset) const {
  return std::ranges::upper_bound(starts_, offset) - starts_.begin();
}

const SourceFile *Sources::find(llvm::StringRef path) {
  const auto [entry, isNew] = files_.try_emplace(path);
  if (isNew && (llvm::sys::fs::is_regular_file(path) || support::unsavedText(path) != nullptr))
    if (auto source = llvm::expectedToOptional(support::readSource(path)))
      entry->second = std::make_unique<SourceFile>(std::move(*source));
  return entry->second.get();
}

} // namespace cutidy::report
