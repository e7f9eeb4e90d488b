#include "frontend/text/statements.h"

#include <llvm/ADT/STLExtras.h>

#include <vector>

namespace cutidy::frontend {
namespace {

using End = Statement::End;
using llvm::StringRef;

bool isAnyOf(StringRef word, std::initializer_list<StringRef> words) {
  return llvm::is_contained(words, word);
}

class Splitter {
public:
  explicit Splitter(llvm::function_ref<void(const Statement &)> visit) : visit_(visit) {}

  void take(const Token &token) {
    if (token.startsLine && (inDirective_ || token.is('#'))) {
      finish(End::Other);
      inDirective_ = token.is('#');
    }
    if (token.is('{') || token.is('}')) {
      takeBrace(token.is('{'));
    } else if (token.is(';') && (parentheses_ == 0 || firstWord() != "for")) {
      finish(End::Semicolon);
      lastFunction_ = "";
    } else if (isAnyOf(token.text, {"else", "do"}) && !inDirective_) {
      finish(End::Other);
    } else {
      extend(token);
    }
  }

  void finish(End end, bool opensFunction = false) {
    if (!tokens_.empty() || end == End::OpeningBrace || end == End::ClosingBrace)
      visit_({tokens_, function_, end, inDirective_, opensFunction});
    tokens_.clear();
    parentheses_ = 0;
    lastWord_ = callee_ = "";
  }

private:
  [[nodiscard]] StringRef firstWord() const { return tokens_.empty() ? "" : tokens_.front().text; }

  void extend(const Token &token) {
    tokens_.push_back(token);
    const bool mayBeName =
        !lastWord_.starts_with("__") && !isAnyOf(lastWord_, {"alignas", "decltype"});
    if (token.is('(') && parentheses_++ == 0 && callee_.empty() && mayBeName)
      callee_ = lastWord_;
    if (token.kind == Token::Kind::Word)
      lastWord_ = token.text;
    if (!token.is(')') || parentheses_ == 0)
      return;
    // End the statement after `if (...)`, so that it is cut the same with or without braces.
    if (--parentheses_ == 0 && isAnyOf(firstWord(), {"if", "for", "while", "switch"}))
      finish(End::Other);
  }

  void takeBrace(bool opens) {
    // In `Pool() : size{0}, data{} {`, the first braces look like the function's body. If `,` or
    // `{` comes right after them, the same function continues.
    const bool continues = tokens_.empty() || tokens_.front().is(',');
    const StringRef name = continues ? lastFunction_ : callee_;
    const bool opensFunction = opens && !inDirective_ && function_.empty() && !name.empty();
    finish(opens ? End::OpeningBrace : End::ClosingBrace, opensFunction);
    if (opensFunction)
      function_ = name;
    if (inDirective_ || function_.empty())
      return;
    if (opens)
      ++bodyDepth_;
    else if (--bodyDepth_ == 0)
      lastFunction_ = std::exchange(function_, "");
  }

  llvm::function_ref<void(const Statement &)> visit_;
  std::vector<Token> tokens_;
  StringRef lastWord_;
  StringRef callee_; ///< The first name in the statement that has arguments.
  unsigned parentheses_ = 0;
  bool inDirective_ = false;
  StringRef function_;
  StringRef lastFunction_;
  unsigned bodyDepth_ = 0;
};

} // namespace

void forEachStatement(StringRef text, llvm::function_ref<void(const Statement &)> visit) {
  Splitter splitter(visit);
  Tokenizer tokenizer(text);
  while (const Token token = tokenizer.next())
    splitter.take(token);
  splitter.finish(End::Other);
}

} // namespace cutidy::frontend
