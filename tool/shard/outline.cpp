#include "tool/shard/outline.h"

#include "frontend/text/tokenizer.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

#include <vector>

namespace cutidy::tool {
namespace {

using frontend::Token;
using Names = std::vector<llvm::StringRef>;

bool isWord(const Token &token) {
  return token.kind == Token::Kind::Word;
}

class Outliner {
public:
  Outline run(llvm::StringRef text) {
    frontend::Tokenizer tokenizer(text);
    for (Token token = tokenizer.next(); token;) {
      if (!token.startsLine || !token.is('#')) {
        readCode(std::exchange(token, tokenizer.next()));
        continue;
      }
      std::vector<Token> line;
      for (token = tokenizer.next(); !token.startsLine; token = tokenizer.next())
        line.push_back(token);
      if (line.size() > 1 && line[0].text == "define") {
        enclose(llvm::ArrayRef(line).drop_front(2), line[1].text);
        noteMacro(line);
      }
      outline_.includesMacro |= line.size() > 1 && line[0].text == "include" && isWord(line[1]);
    }
    return std::move(outline_);
  }

private:
  void readCode(const Token &token) {
    if (depthInFunction_ > 0) {
      depthInFunction_ += static_cast<int>(token.is('{')) - static_cast<int>(token.is('}'));
      enclose(token, function_);
      return;
    }
    if (!token.is('{') && !token.is('}') && !token.is(';')) {
      statement_.push_back(token);

      return;
    }
    const std::vector<Token> statement = std::exchange(statement_, {});
    const Names called = readStatement(statement);
    outline_.declared.insert_range(called);
    const auto isInCapitals = [](llvm::StringRef word) { return word.upper() == word; };
    if ((statement.size() > 1 && statement[1].is('(')) || llvm::any_of(called, isInCapitals))
      noteMacro(statement);
    if (token.is('{') && llvm::any_of(statement, [](const Token &t) { return t.is('('); })) {
      function_ = called;
      if (has(statement, "operator"))
        function_.push_back(classes_.empty() || classes_.back().empty() ? "operator"
                                                                        : classes_.back());
      depthInFunction_ = 1;
      enclose(statement, function_);
    } else if (token.is('{')) {
      classes_.push_back(classIn(statement));
    } else if (token.is('}') && !classes_.empty()) {
      classes_.pop_back();
    }
  }

  /// Returns the words that come before its outermost brackets.
  Names readStatement(llvm::ArrayRef<Token> statement) {
    const bool isExternal = has(statement, "extern") && !has(statement, "=");
    Names called;
    int depth = 0;
    for (const auto [index, token] : llvm::enumerate(statement)) {
      depth += static_cast<int>(token.is('(')) - static_cast<int>(token.is(')'));
      const bool isPointerToFunction =
          depth == 1 && index > 1 && statement[index - 1].is('*') && statement[index - 2].is('(');
      if (!isWord(token) || (depth > 0 && !isPointerToFunction))
        continue;
      (isExternal ? outline_.externals : outline_.globals).insert(token.text);
      if (index + 1 < statement.size() && statement[index + 1].is('(') && canBeCalled(token.text))
        called.push_back(token.text);
    }
    return called;
  }

  static bool has(llvm::ArrayRef<Token> statement, llvm::StringRef text) {
    return llvm::any_of(statement, [&](const Token &token) { return token.text == text; });
  }

  static llvm::StringRef classIn(llvm::ArrayRef<Token> head) {
    llvm::StringRef name;
    for (const auto [token, next] : llvm::zip(head, head.drop_front(head.empty() ? 0 : 1)))
      if (token.text == "class" || token.text == "struct")
        name = next.text;
    return name;
  }

  void noteMacro(llvm::ArrayRef<Token> tokens) {
    for (const Token &token : tokens)
      outline_.inMacros.insert(token.text);
  }

  void enclose(llvm::ArrayRef<Token> tokens, llvm::ArrayRef<llvm::StringRef> names) {
    for (const Token &token : llvm::make_filter_range(tokens, isWord))
      outline_.enclosing[token.text].insert_range(names);
  }

  Outline outline_;
  std::vector<Token> statement_;
  Names classes_; ///< For each open brace outside functions; empty for one that is no class's.
  Names function_;
  int depthInFunction_ = 0;
};

} // namespace

Outline outlineOf(llvm::StringRef text) {
  return Outliner().run(text);
}

bool canBeCalled(llvm::StringRef word) {
  return !llvm::is_contained<llvm::StringRef>(
      {"if", "for", "while", "switch", "catch", "constexpr", "sizeof", "decltype", "operator",
       "noexcept", "throw", "alignas", "__attribute__", "__launch_bounds__", "__align__", "main"},
      word);
}

} // namespace cutidy::tool
