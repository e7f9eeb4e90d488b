#include "frontend/parse/pause.h"

#include "frontend/parse/source_file_system.h"
#include "frontend/text/tokenizer.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

namespace cutidy::frontend {
namespace {

/// Pauses the parse from a preprocessor callback. Each of these callbacks comes at the end of a
/// line, before the lexer has looked any further, so the rest of the buffer can still be replaced.
class PauseWatcher : public clang::PPCallbacks {
public:
  PauseWatcher(clang::Preprocessor &preprocessor, SourceFileSystem &files, const Pause &pause)
      : preprocessor_(preprocessor), files_(files), pause_(pause) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*previous*/,
                        clang::SourceLocation /*at*/) override {
    // Ignore entering the main file, which happens before the forced includes are read.
    if (reason == LexedFileChangeReason::ExitFile ||
        file != preprocessor_.getSourceManager().getMainFileID())
      pauseIfThere();
  }

  void FileSkipped(const clang::FileEntryRef & /*file*/, const clang::Token & /*name*/,
                   clang::SrcMgr::CharacteristicKind /*kind*/) override {
    pauseIfThere();
  }

  bool FileNotFound(llvm::StringRef /*name*/) override {
    pauseIfThere();
    return false;
  }

  void SourceRangeSkipped(clang::SourceRange /*range*/, clang::SourceLocation /*endif*/) override {
    pauseIfThere();
  }

private:
  void pauseIfThere() {
    auto *lexer = static_cast<clang::Lexer *>(preprocessor_.getCurrentLexer());
    if (reached_ || lexer == nullptr || !files_.isEdited(lexer->getBuffer()) ||
        lexer->getCurrentBufferOffset() < pause_.offset)
      return;
    reached_ = true;
    pause_.whenReached([&] {
      if (!files_.reloadEdited(lexer->getCurrentBufferOffset()))
        return false;
      const clang::SourceManager &sources = preprocessor_.getSourceManager();
      sources.getSLocEntry(lexer->getFileID()).getFile().getContentCache().SourceLineCache = {};
      return true;
    });
  }

  clang::Preprocessor &preprocessor_;
  SourceFileSystem &files_;
  const Pause &pause_;
  bool reached_ = false;
};

} // namespace

std::size_t pauseOffset(llvm::StringRef text, std::size_t limit) {
  std::size_t offset = 0;
  Tokenizer tokens(text.take_front(limit));
  while (const Token token = tokens.next()) {
    if (!token.startsLine || !token.is('#') || tokens.next().text != "include")
      continue;
    if (const std::size_t end = tokens.rest().find('\n'); end != llvm::StringRef::npos)
      offset = tokens.rest().begin() - text.begin() + end + 1;
  }
  return offset;
}

void watchForPause(clang::Preprocessor &preprocessor, SourceFileSystem &files, const Pause &pause) {
  preprocessor.addPPCallbacks(std::make_unique<PauseWatcher>(preprocessor, files, pause));
}

} // namespace cutidy::frontend
