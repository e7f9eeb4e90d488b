#include "frontend/text/link_names.h"

#include "frontend/text/statements.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cutidy::frontend {
namespace {

using End = Statement::End;

bool has(const Statement &statement, llvm::StringRef word) {
  return llvm::any_of(statement.tokens, [&](const Token &token) { return token.text == word; });
}

bool canBeName(const Token &token) {
  static const llvm::StringSet<> keywords = {
      "alignas", "auto",          "bool",  "char",     "const",    "decltype",
      "double",  "float",         "int",   "long",     "noexcept", "operator",
      "short",   "static_assert", "throw", "unsigned", "void",     "sizeof"};
  return token.kind == Token::Kind::Word && !token.text.starts_with("__") &&
         !keywords.contains(token.text);
}

/// Calls `visit` for each name that a declaration declares, and says whether it has parameters.
void forEachDeclarator(llvm::ArrayRef<Token> tokens,
                       llvm::function_ref<void(llvm::StringRef, bool isCalled)> visit) {
  int depth = 0;
  bool inInitializer = false;
  for (const auto [index, token] : llvm::enumerate(tokens)) {
    const Token next = index + 1 < tokens.size() ? tokens[index + 1] : Token();
    // The `:` after `)` starts a constructor's initialiser list, which declares nothing.
    if (depth == 0 && token.is(':') && index > 0 && tokens[index - 1].is(')'))
      return;
    // A function pointer's name is inside parentheses, as in `void (*hook)(float *)`.
    const bool isWrapped =
        depth == 1 && index >= 2 && tokens[index - 1].is('*') && tokens[index - 2].is('(');
    if (canBeName(token) && !inInitializer &&
        (isWrapped ||
         (depth == 0 && (!next || next.is('(') || next.is('[') || next.is(',') || next.is('=')))))
      visit(token.text, next.is('('));
    depth += token.is('(') || token.is('[') ? 1 : 0;
    depth -= token.is(')') || token.is(']') ? 1 : 0;
    if (depth == 0 && (token.is('=') || token.is(',') || token.is('>')))
      inInitializer = token.is('=');
  }
}

class Finder {
public:
  void see(const Statement &statement) {
    if (statement.isDirective)
      return;
    names_.hasCode = true;
    if (statement.opensFunction)
      forEachDeclarator(statement.tokens, [&](llvm::StringRef name, bool isCalled) {
        if (isCalled)
          names_.functions.insert(name);
      });
    const bool isExtern = has(statement, "extern");
    if (innerBraces_ == 0 || isExtern)
      declare(statement, isExtern);

    if (statement.end == End::OpeningBrace) {
      const bool isNamespace = has(statement, "namespace") ||
                               (isExtern && statement.tokens.back().kind == Token::Kind::Literal);
      ++(innerBraces_ == 0 && isNamespace ? namespaces_ : innerBraces_);
    } else if (statement.end == End::ClosingBrace) {
      names_.isComplete &= --(innerBraces_ > 0 ? innerBraces_ : namespaces_) >= 0;
    }
  }

  LinkNames take() && {
    names_.isComplete &= innerBraces_ == 0 && namespaces_ == 0;
    return std::move(names_);
  }

private:
  void declare(const Statement &statement, bool isExtern) {
    const llvm::ArrayRef<Token> tokens = statement.tokens;
    if (tokens.empty() || has(statement, "static") || has(statement, "typedef") ||
        has(statement, "using") || has(statement, "namespace"))
      return;
    // `DEFINE_BUFFER(weights)` may declare or define any of its arguments.
    if (tokens.size() > 1 && tokens[1].is('(') && llvm::none_of(tokens[0].text, llvm::isLower))
      for (const Token &token :
           tokens.drop_front(2).take_until([](const Token &each) { return each.is(')'); }))
        if (canBeName(token))
          names_.declared.insert(token.text);
    const bool isClass =
        statement.end == End::OpeningBrace && !statement.opensFunction &&
        (has(statement, "struct") || has(statement, "class") || has(statement, "enum"));
    forEachDeclarator(tokens, [&](llvm::StringRef name, bool isCalled) {
      if (!statement.opensFunction && (isExtern || isCalled))
        names_.declared.insert(name);
      else if (!isClass || has(statement, "="))
        names_.defined.insert(name);
    });
  }

  LinkNames names_;
  int namespaces_ = 0;
  int innerBraces_ = 0; ///< Open braces of classes, functions and initialisers.
};

} // namespace

LinkNames findLinkNames(llvm::StringRef text) {
  Finder finder;
  forEachStatement(text, [&](const Statement &statement) { finder.see(statement); });
  return std::move(finder).take();
}

} // namespace cutidy::frontend
