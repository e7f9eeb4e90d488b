#include "frontend/text/respell.h"

#include "frontend/text/source_scan.h"
#include "frontend/text/tokenizer.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Regex.h>

#include <vector>

namespace cutidy::frontend {
namespace {

std::vector<Token> tokenize(llvm::StringRef text) {
  std::vector<Token> tokens;
  Tokenizer tokenizer(text);
  while (const Token token = tokenizer.next())
    tokens.push_back(token);
  return tokens;
}

/// Replaces no-break and zero-width spaces between tokens with plain spaces. Those in a literal are
/// data, and are kept.
void blankOddSpaces(std::string &text, bool isUtf8) {
  using Spaces = std::vector<llvm::StringRef>;
  const Spaces spaces = isUtf8 ? Spaces{"\u00A0", "\u200B", "\uFEFF"} : Spaces{"\u00A0", "\xA0"};
  std::size_t at = 0;
  for (const Token &token : tokenize(text)) {
    for (; &text[at] != token.text.data(); ++at)
      for (const llvm::StringRef space : spaces)
        if (llvm::StringRef(text).substr(at).starts_with(space))
          text.replace(at, space.size(), space.size(), ' ');
    at += token.text.size();
  }
}

/// Blanks a false backslash at the end of a `//` comment. In GBK, Big5 and Shift JIS a character's
/// last byte can be 0x5C, which Clang would take for a line continuation that swallows the next
/// line.
void blankTrailBytes(std::string &text) {
  for (llvm::StringRef rest = text; !rest.empty();) {
    llvm::StringRef line = rest.take_front(rest.find('\n'));
    rest = rest.substr(line.size() + 1);
    line = line.rtrim(" \t\r");
    if (line.contains("//") && line.ends_with("\\") && !llvm::isASCII(line[line.size() - 2]))
      text[line.end() - 1 - text.data()] = ' ';
  }
}

bool startsWithThree(llvm::ArrayRef<Token> tokens, char symbol) {
  return tokens.size() > 3 &&
         llvm::all_of(tokens.take_front(3), [&](const Token &token) { return token.is(symbol); });
}

void joinThree(std::string &text, llvm::ArrayRef<Token> tokens) {
  const std::size_t start = tokens[0].text.begin() - text.data();
  const llvm::StringRef spaced =
      llvm::StringRef(text).slice(start, tokens[2].text.end() - text.data());
  if (spaced.find_first_of("\r\n") != llvm::StringRef::npos)
    return;
  std::string joined(3, spaced[0]);
  joined.resize(spaced.size(), ' ');
  text.replace(start, spaced.size(), joined);
}

/// Finds a launch's closing `>>>`, and returns the tokens from there on. Empty if the statement
/// ends first.
llvm::ArrayRef<Token> findClose(llvm::ArrayRef<Token> tokens) {
  for (int depth = 0; !tokens.empty() && !tokens[0].is(';'); tokens = tokens.drop_front()) {
    depth += static_cast<int>(tokens[0].is('(')) - static_cast<int>(tokens[0].is(')'));
    if (depth == 0 && startsWithThree(tokens, '>') && tokens[3].is('('))
      return tokens;
  }
  return {};
}

void joinLaunches(std::string &text) {
  const std::vector<Token> all = tokenize(text);
  for (llvm::ArrayRef<Token> tokens = all; tokens.size() > 1; tokens = tokens.drop_front()) {
    const llvm::ArrayRef<Token> open = tokens.drop_front();
    if (tokens[0].text == "operator" || !startsWithThree(open, '<'))
      continue;
    if (const llvm::ArrayRef<Token> close = findClose(open); !close.empty()) {
      joinThree(text, open);
      joinThree(text, close);
    }
  }
}

bool hasThreeChevrons(llvm::StringRef text) {
  while (!text.empty()) {
    text = text.split('<').second.ltrim(" \t");
    if (text.consume_front("<") && text.ltrim(" \t").starts_with("<"))
      return true;
  }
  return false;
}

/// Makes `#include "/usr/local/cuda-10.0/include/cublas.h"` read the toolkit that is in use. The
/// old one is seldom there, and its headers would not mix with those of another.
void shortenToolkitIncludes(std::string &text) {
  static const llvm::Regex include("#[ \t]*include[ \t]*([<\"](/[^>\"\r\n]*)[>\"])");
  llvm::SmallVector<llvm::StringRef> parts;
  for (llvm::StringRef rest = text; include.match(rest, &parts);) {
    rest = rest.drop_front(parts[0].end() - rest.begin());
    std::string shortened = "<" + nameInToolkit(parts[2]).str() + ">";
    if (shortened == "<>")
      continue;
    shortened.resize(parts[1].size(), ' ');
    std::ranges::copy(shortened, text.begin() + (parts[1].data() - text.data()));
  }
}

} // namespace

void blankRedeclaredBuiltins(std::string &text) {
  for (const llvm::StringRef declaration :
       {"extern const dim3 blockDim;", "extern const uint3 threadIdx;"})
    if (const std::size_t at = text.find(declaration); at != std::string::npos)
      text.replace(at, declaration.size(), declaration.size(), ' ');
}

void respell(std::string &text) {
  if (!llvm::isASCII(text)) {
    const llvm::UTF8 *start = llvm::StringRef(text).bytes_begin();
    const bool isUtf8 = llvm::isLegalUTF8String(&start, llvm::StringRef(text).bytes_end()) != 0;
    blankOddSpaces(text, isUtf8);
    if (!isUtf8)
      blankTrailBytes(text);
  }
  if (hasThreeChevrons(text))
    joinLaunches(text);
  if (llvm::StringRef(text).contains("\"/") || llvm::StringRef(text).contains("</"))
    shortenToolkitIncludes(text);
}

} // namespace cutidy::frontend
