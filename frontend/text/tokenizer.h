#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>

namespace cutidy::frontend {

struct Token {
  enum class Kind : std::uint8_t { End, Word, Literal, Symbol };

  Kind kind = Kind::End;
  llvm::StringRef text; ///< A symbol is one character.
  bool startsLine = false;

  [[nodiscard]] bool is(char symbol) const { return kind == Kind::Symbol && text[0] == symbol; }
  explicit operator bool() const { return kind != Kind::End; }
};

/// Splits C or C++ just finely enough to tell code from comments and strings, in every branch of
/// every `#if`. It decides which files are worth Clang's time.
class Tokenizer {
public:
  explicit Tokenizer(llvm::StringRef text) : rest_(text) {}

  Token next();
  /// What follows the last token.
  [[nodiscard]] llvm::StringRef rest() const { return rest_; }

private:
  void skipBlanks();
  [[nodiscard]] std::size_t numberLength() const;
  [[nodiscard]] std::size_t quotedLength() const;
  [[nodiscard]] std::size_t rawStringLength(std::size_t quote) const;
  Token take(Token::Kind kind, std::size_t length);

  llvm::StringRef rest_;
  bool startsLine_ = true;
};

} // namespace cutidy::frontend
