#include "tool/lsp/positions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace cutidy::tool::lsp {
namespace {

namespace json = llvm::json;

/// Drops the first character, and returns how many UTF-16 units it takes.
int dropCharacter(llvm::StringRef &text) {
  const unsigned bytes = llvm::getUTF8SequenceSize(text.bytes_begin(), text.bytes_end());
  text = text.drop_front(std::max(bytes, 1U));
  return bytes == 4 ? 2 : 1;
}

} // namespace

json::Value toJSON(const Position &position) {
  return json::Object{{"line", position.line}, {"character", position.character}};
}

json::Value toJSON(const Range &range) {
  return json::Object{{"start", range.start}, {"end", range.end}};
}

bool fromJSON(const json::Value &value, Position &position, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("line", position.line) && mapper.map("character", position.character);
}

bool fromJSON(const json::Value &value, Range &range, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("start", range.start) && mapper.map("end", range.end);
}

Position positionAt(const report::SourceFile &file, std::size_t offset) {
  const unsigned line = file.lineAt(offset);
  Position position{.line = static_cast<int>(line) - 1};
  for (llvm::StringRef before = file.line(line).take_front(offset - file.lineStart(line));
       !before.empty();)
    position.character += dropCharacter(before);
  return position;
}

std::size_t offsetAt(const report::SourceFile &file, Position position) {
  const unsigned number = static_cast<unsigned>(std::max(position.line, 0)) + 1;
  const llvm::StringRef line = file.line(number);
  llvm::StringRef rest = line;
  while (position.character > 0 && !rest.empty())
    position.character -= dropCharacter(rest);
  return file.lineStart(number) + line.size() - rest.size();
}

std::string uriOf(llvm::StringRef path) {
  std::string uri = "file://";
  for (const char &character : path) {
    if (llvm::isAlnum(character) || llvm::StringRef("/-._~").contains(character))
      uri += character;
    else
      uri += "%" + llvm::toHex(llvm::StringRef(&character, 1));
  }
  return uri;
}

std::optional<std::string> pathOf(llvm::StringRef uri) {
  if (!uri.consume_front_insensitive("file:"))
    return std::nullopt;
  if (uri.consume_front("//"))
    uri.consume_front_insensitive("localhost");
  std::string path;
  while (!uri.empty()) {
    // Some editors escape less than they should, so a lone '%' stands for itself.
    const bool isEscape =
        uri.size() >= 3 && uri[0] == '%' && llvm::isHexDigit(uri[1]) && llvm::isHexDigit(uri[2]);
    path += isEscape ? static_cast<char>(llvm::hexFromNibbles(uri[1], uri[2])) : uri[0];
    uri = uri.drop_front(isEscape ? 3 : 1);
  }
  if (!path.starts_with('/') || path.find('\0') != std::string::npos)
    return std::nullopt;
  return path;
}

} // namespace cutidy::tool::lsp
