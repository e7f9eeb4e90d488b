#pragma once

#include "support/source_text.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringRef.h>

#include <memory>
#include <vector>

namespace cutidy::report {

/// A file's text, by line. Lines count from 1.
class SourceFile {
public:
  explicit SourceFile(support::SourceText source);

  [[nodiscard]] const support::SourceText &source() const { return source_; }
  [[nodiscard]] unsigned lineCount() const { return starts_.size(); }
  /// A line's text without its line end. Empty for a line that the file does not have.
  [[nodiscard]] llvm::StringRef line(unsigned number) const;
  [[nodiscard]] unsigned lineStart(unsigned number) const;
  [[nodiscard]] unsigned lineAt(unsigned offset) const;

private:
  support::SourceText source_;
  std::vector<unsigned> starts_;
};

/// A cache of source files, so that each is read only once.
class Sources {
public:
  /// The file at `path`, or null if it cannot be read.
  const SourceFile *find(llvm::StringRef path);
  /// Makes `find(path)` give `text` instead of reading the file.
  void set(llvm::StringRef path, std::string text) {
    files_[path] = std::make_unique<SourceFile>(support::SourceText{.text = std::move(text)});
  }

private:
  llvm::StringMap<std::unique_ptr<SourceFile>> files_;
};

} // namespace cutidy::report
