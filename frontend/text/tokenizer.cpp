#include "frontend/text/tokenizer.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <utility>

namespace cutidy::frontend {
namespace {

bool isWordCharacter(char character) {
  return llvm::isAlnum(character) || character == '_';
}
bool isLineEnd(char character) {
  return character == '\n' || character == '\r';
}

} // namespace

Token Tokenizer::next() {
  skipBlanks();
  if (rest_.empty())
    return {.startsLine = true};
  if (llvm::isDigit(rest_[0]))
    return take(Token::Kind::Literal, numberLength());
  if (rest_[0] == '"' || rest_[0] == '\'')
    return take(Token::Kind::Literal, quotedLength());
  const llvm::StringRef word = rest_.take_while([](char c) { return isWordCharacter(c); });
  if (word.empty())
    return take(Token::Kind::Symbol, 1);
  if (word.size() <= 3 && word.back() == 'R' && rest_.substr(word.size()).starts_with("\""))
    return take(Token::Kind::Literal, rawStringLength(word.size()));
  return take(Token::Kind::Word, word.size());
}

void Tokenizer::skipBlanks() {
  while (!rest_.empty()) {
    const char first = rest_[0];
    if (first <= ' ' || !llvm::isASCII(first)) {
      startsLine_ |= isLineEnd(first);
      rest_ = rest_.drop_front();
    } else if (first == '/' && rest_.starts_with("//")) {
      rest_ = rest_.substr(rest_.find_first_of("\r\n"));
    } else if (first == '/' && rest_.consume_front("/*")) {
      rest_ = rest_.split("*/").second;
    } else if (first != '\\' || !(rest_.consume_front("\\\r\n") || rest_.consume_front("\\\n"))) {
      return;
    }
  }
}

std::size_t Tokenizer::numberLength() const {
  return rest_.take_while([](char c) { return isWordCharacter(c) || c == '.' || c == '\''; })
      .size();
}

// An unterminated literal ends with its line, as for an apostrophe in prose under `#if 0`.
std::size_t Tokenizer::quotedLength() const {
  std::size_t length = 1;
  while (length < rest_.size() && rest_[length] != rest_[0] && !isLineEnd(rest_[length])) {
    if (rest_[length] == '\\')
      length += rest_.substr(length).starts_with("\\\r\n") ? 2 : 1;
    ++length;
  }
  return length < rest_.size() && rest_[length] == rest_[0] ? length + 1 : length;
}

std::size_t Tokenizer::rawStringLength(std::size_t quote) const {
  const std::string close = ")" + rest_.substr(quote + 1, 17).split('(').first.str() + "\"";
  return std::min(rest_.find(close, quote), rest_.size()) + close.size();
}

Token Tokenizer::take(Token::Kind kind, std::size_t length) {
  const llvm::StringRef text = rest_.take_front(length);
  rest_ = rest_.drop_front(text.size());
  return {.kind = kind, .text = text, .startsLine = std::exchange(startsLine_, false)};
}

} // namespace cutidy::frontend
