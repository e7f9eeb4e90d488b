#include "tool/lsp/editor_view.h"

#include "support/unsaved.h"
#include "support/wording.h"

#include <llvm/ADT/StringExtras.h>

namespace cutidy::tool::lsp {
namespace {

/// 1 if the editor's buffer has a byte order mark before this line's text, else 0. Most editors
/// strip the mark, but one that sends it also counts it in positions.
int unitsBeforeText(const std::string &path, int line) {
  const std::string *buffer = line == 0 ? support::unsavedText(path) : nullptr;
  return buffer != nullptr && buffer->starts_with("\xEF\xBB\xBF") ? 1 : 0;
}

} // namespace

std::string EditorView::uri(const std::string &path) const {
  const auto open = client_.uris.find(path);
  return open != client_.uris.end() ? open->second : uriOf(path);
}

const report::SourceFile &EditorView::source(const std::string &path) {
  static const report::SourceFile empty({});
  const report::SourceFile *file = sources_.find(path);
  return file != nullptr ? *file : empty;
}

Range EditorView::range(const std::string &path, std::size_t offset, std::size_t length) {
  const auto at = [&](std::size_t where) {
    Position position = positionAt(source(path), where);
    position.character += unitsBeforeText(path, position.line);
    return position;
  };
  return {at(offset), at(offset + length)};
}

Range EditorView::range(const report::Location &location) {
  const report::SourceFile &file = source(location.file);
  const unsigned number = std::max(location.line, 1U);
  const llvm::StringRef line = file.line(number);
  llvm::StringRef marked = location.column == 0 ? line.ltrim() : line.substr(location.column - 1);
  const std::size_t start = file.lineStart(number) + line.size() - marked.size();
  if (location.column != 0) {
    const llvm::StringRef rest = marked.ltrim("&*(:#<\"").drop_while(isWordCharacter);
    marked = marked.take_front(std::max<std::size_t>(marked.size() - rest.size(), 1));
  }
  return range(location.file, start, marked.size());
}

std::size_t EditorView::offset(const std::string &path, Position position) {
  position.character -= unitsBeforeText(path, position.line);
  return offsetAt(source(path), position);
}

llvm::json::Value shown(llvm::StringRef text) {
  return support::harmless(text);
}

bool isWordCharacter(char character) {
  return llvm::isAlnum(character) || character == '_' || !llvm::isASCII(character);
}

} // namespace cutidy::tool::lsp
