#include "tool/reporting/anchors.h"

#include "frontend/text/statements.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MD5.h>

#include <algorithm>

namespace cutidy::tool {
namespace {

using frontend::Token;
using llvm::StringRef;
using Statement = Anchors::Statement;

constexpr std::size_t longestCode = 300;
constexpr StringRef anyString = "\"...\"";

/// Appends a token to a statement's normalised text. Any run of string literals becomes `"..."`,
/// since a formatter may split a string and an editor may change its encoding.
void append(std::string &code, const Token &token) {
  if (code.size() >= longestCode)
    return;
  if (token.kind == Token::Kind::Literal && token.text.ends_with("\"")) {
    code += StringRef(code).ends_with(anyString) ? "" : anyString;
    return;
  }
  if (!code.empty() && token.kind != Token::Kind::Symbol &&
      (llvm::isAlnum(code.back()) || code.back() == '_'))
    code += ' ';
  for (const char character : token.text.take_front(longestCode))
    if (llvm::isPrint(character))
      code += character;
}

std::string shortHash(const Statement &statement) {
  return llvm::MD5::hash(llvm::arrayRefFromStringRef(statement.code)).digest().substr(0, 8).str();
}

} // namespace

Anchors::Anchors(const report::SourceFile &file) : file_(file) {
  const StringRef text = file.source().text;
  frontend::forEachStatement(text, [&](const frontend::Statement &found) {
    if (found.tokens.empty())
      return;
    Statement &statement = statements_.emplace_back(
        Statement{.begin = static_cast<unsigned>(found.tokens.front().text.begin() - text.begin()),
                  .end = static_cast<unsigned>(found.tokens.back().text.end() - text.begin()),
                  .function = found.function.str()});
    for (const Token &token : found.tokens)
      append(statement.code, token);
  });
}

report::Anchor Anchors::anchorAt(const report::Location &location) const {
  report::Anchor anchor{.firstLine = location.line, .lastLine = location.line};
  const unsigned offset = file_.lineStart(location.line) + std::max(location.column, 1U) - 1;
  const auto found = std::ranges::upper_bound(statements_, offset, {}, &Statement::end);
  if (found != statements_.begin()) {
    anchor.previous = shortHash(*std::prev(found));
    anchor.function = std::prev(found)->function;
  }
  // The location may be in no statement: a finding at the end of a scope is at the closing brace.
  if (found == statements_.end() || (location.column != 0 && found->begin > offset) ||
      file_.lineAt(found->begin) > location.line) {
    anchor.code = report::asUtf8(report::pointedAt(file_.line(location.line), location.column));
    return anchor;
  }
  anchor.code = found->code;
  anchor.function = found->function;
  if (std::next(found) != statements_.end())
    anchor.next = shortHash(*std::next(found));
  anchor.firstLine = file_.lineAt(found->begin);
  anchor.lastLine = file_.lineAt(found->end - 1);
  return anchor;
}

} // namespace cutidy::tool
