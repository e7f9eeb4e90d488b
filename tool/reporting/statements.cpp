#include "tool/reporting/statements.h"

#include "frontend/text/tokenizer.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MD5.h>

#include <algorithm>

namespace cutidy::tool {
namespace {

using frontend::Token;
using llvm::StringRef;
using Statement = Statements::Statement;

constexpr std::size_t longestCode = 300;
constexpr StringRef anyString = "\"...\"";

bool isAnyOf(StringRef word, std::initializer_list<StringRef> words) {
  return llvm::is_contained(words, word);
}

/// A formatter may split a string, and an editor may change its encoding, so all count as one.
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

class Splitter {
public:
  explicit Splitter(StringRef text) : text_(text) {}

  std::vector<Statement> split() && {
    frontend::Tokenizer tokenizer(text_);
    while (const Token token = tokenizer.next())
      take(token);
    finish();
    return std::move(statements_);
  }

private:
  void take(const Token &token) {
    if (token.startsLine && (inDirective_ || token.is('#'))) {
      finish();
      inDirective_ = token.is('#');
    }
    if (token.is('{') || token.is('}')) {
      takeBrace(token.is('{'));
    } else if (token.is(';') && (parentheses_ == 0 || firstWord_ != "for")) {
      finish();
      lastFunction_.clear();
    } else if (isAnyOf(token.text, {"else", "do"}) && !inDirective_) {
      finish();
    } else {
      extend(token);
    }
  }

  void extend(const Token &token) {
    const unsigned offset = token.text.begin() - text_.begin();
    if (current_.code.empty()) {
      current_ = {.begin = offset, .function = function_};
      firstWord_ = token.text;
    }
    append(current_.code, token);
    current_.end = offset + token.text.size();

    const bool mayBeName =
        !lastWord_.starts_with("__") && !isAnyOf(lastWord_, {"alignas", "decltype"});
    if (token.is('(') && parentheses_++ == 0 && callee_.empty() && mayBeName)
      callee_ = lastWord_;
    if (token.kind == Token::Kind::Word)
      lastWord_ = token.text;
    if (!token.is(')') || parentheses_ == 0)
      return;
    // A condition stands alone, so that it makes no difference whether braces follow it.
    if (--parentheses_ == 0 && isAnyOf(firstWord_, {"if", "for", "while", "switch"}))
      finish();
  }

  void takeBrace(bool opens) {
    // What closes in `Pool() : size{0}, data{} {` is not yet the function's body.
    const bool continues = current_.code.empty() || current_.code.starts_with(',');
    const std::string name = continues ? lastFunction_ : callee_.str();
    finish();
    if (inDirective_)
      return;
    if (opens && function_.empty())
      function_ = name;
    if (function_.empty())
      return;
    if (opens)
      ++bodyDepth_;
    else if (--bodyDepth_ == 0)
      lastFunction_ = std::exchange(function_, "");
  }

  void finish() {
    if (!current_.code.empty())
      statements_.push_back(std::exchange(current_, {}));
    parentheses_ = 0;
    firstWord_ = lastWord_ = callee_ = "";
  }

  StringRef text_;
  std::vector<Statement> statements_;
  Statement current_;
  StringRef firstWord_;
  StringRef lastWord_;
  StringRef callee_; ///< The first name in the statement that has arguments.
  unsigned parentheses_ = 0;
  bool inDirective_ = false;
  std::string function_;
  std::string lastFunction_;
  unsigned bodyDepth_ = 0;
};

std::string shortHash(const Statement &statement) {
  return llvm::MD5::hash(llvm::arrayRefFromStringRef(statement.code)).digest().substr(0, 8).str();
}

} // namespace

Statements::Statements(const report::SourceFile &file)
    : file_(file), statements_(Splitter(file.source().text).split()) {}

report::Anchor Statements::anchorAt(const report::Location &location) const {
  report::Anchor anchor{.firstLine = location.line, .lastLine = location.line};
  const unsigned offset = file_.lineStart(location.line) + std::max(location.column, 1U) - 1;
  const auto found = std::ranges::upper_bound(statements_, offset, {}, &Statement::end);
  if (found != statements_.begin()) {
    anchor.previous = shortHash(*std::prev(found));
    anchor.function = std::prev(found)->function;
  }
  // What happens at the end of a scope shows at its closing brace.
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
