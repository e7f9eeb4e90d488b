#include "test/contracts/declarations.h"

#include "contracts/table.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cutidy::test {
namespace {

using Tokens = llvm::ArrayRef<llvm::StringRef>;

bool isWordPart(char c) {
  return llvm::isAlnum(c) || c == '_';
}

bool isWord(llvm::StringRef token) {
  return isWordPart(token.front());
}

std::vector<llvm::StringRef> tokenize(llvm::StringRef text) {
  std::vector<llvm::StringRef> tokens;
  for (text = text.ltrim(); !text.empty(); text = text.drop_front(tokens.back().size()).ltrim()) {
    if (text.starts_with("\""))
      tokens.push_back(text.take_front(text.find_first_of("\"\n", 1) + 1));
    else if (text.starts_with("'") && text.substr(2).starts_with("'"))
      tokens.push_back(text.take_front(3));
    else
      tokens.push_back(isWordPart(text.front()) ? text.take_while(isWordPart) : text.take_front());
  }
  return tokens;
}

/// Splits at `separator` up to the bracket that closes the one before `tokens`.
std::vector<Tokens> split(Tokens tokens, llvm::StringRef separator) {
  std::vector<Tokens> parts;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < tokens.size() && depth >= 0; ++at) {
    depth += llvm::StringRef("([{<").contains(tokens[at]) ? 1 : 0;
    depth -= llvm::StringRef(")]}>").contains(tokens[at]) ? 1 : 0;
    if ((depth < 0 || (depth == 0 && tokens[at] == separator)) && at > start) {
      parts.push_back(tokens.slice(start, at - start));
      start = at + 1;
    }
  }
  return parts;
}

/// Returns the name and the type.
std::pair<std::string, Declared> readDeclaration(Tokens tokens) {
  // The scanner files the type of `struct { ... } linear;` under the name `linear`.
  if (llvm::is_contained(tokens, "{"))
    return {tokens.back().str(), {tokens.back().str()}};
  Declared declared;
  std::vector<llvm::StringRef> words;
  bool inBounds = false;
  for (const llvm::StringRef token : tokens.take_until([](auto t) { return t == "="; })) {
    inBounds |= token == "[";
    if (token == "*" || token == "&" || token == "[")
      ++declared.depth;
    else if (token == "const")
      declared.isConst |= declared.depth == 0;
    else if (isWord(token) && !inBounds && token != "__restrict__")
      words.push_back(token);
  }
  if (words.empty())
    return {};
  declared.type = words[words.size() > 1 ? words.size() - 2 : 0];
  return {words.back().str(), declared};
}

class Scanner {
public:
  Scanner(Tokens tokens, Declarations &into) : tokens_(tokens), into_(into) {}

  void run() {
    for (std::size_t at = 3; at + 2 < tokens_.size(); ++at) {
      if (tokens_[at] == "{")
        open(at);
      else if (tokens_[at] == "}")
        close(at);
      else if (tokens_[at] == "(" && isWord(tokens_[at - 1]) && endsType(tokens_[at - 2]))
        addFunction(at);
      else if (tokens_[at] == "typedef" && tokens_[at + 3] == ";")
        addAlias(tokens_[at + 2], tokens_[at + 1]);
    }
  }

private:
  struct Block {
    std::string structName;
    bool isStruct = false;
    std::size_t start = 0;
  };

  static bool endsType(llvm::StringRef token) {
    return (isWord(token) && token != "return") || llvm::StringRef("*>)").contains(token);
  }

  void open(std::size_t at) {
    const bool isNamed = tokens_[at - 2] == "struct" ||
                         (tokens_[at - 2] == ")" && llvm::is_contained(before(at), "struct"));
    const bool isUnnamed = tokens_[at - 1] == "struct" || tokens_[at - 1] == "union";
    blocks_.push_back({isNamed ? tokens_[at - 1].str() : "", isNamed || isUnnamed, at + 1});
  }

  [[nodiscard]] Tokens before(std::size_t at) const {
    constexpr std::size_t attributeLength = 12;
    return tokens_.take_front(at).take_back(attributeLength);
  }

  void close(std::size_t at) {
    if (blocks_.empty())
      return;
    const Block block = blocks_.back();
    blocks_.pop_back();
    if (!block.isStruct)
      return;
    std::map<std::string, Declared> fields;
    for (const Tokens field : split(tokens_.slice(block.start, at + 1 - block.start), ";"))
      fields.insert(readDeclaration(field));
    if (!block.structName.empty())
      into_.structs[block.structName] = fields;
    if (isWord(tokens_[at + 1]) && tokens_[at + 2] == ";")
      into_.structs[tokens_[at + 1].str()] = fields;
  }

  void addAlias(llvm::StringRef alias, llvm::StringRef original) {
    if (const auto found = into_.structs.find(original.str()); found != into_.structs.end())
      into_.structs[alias.str()] = found->second;
  }

  void addFunction(std::size_t at) {
    Prototype prototype;
    for (const Tokens parameter : split(tokens_.drop_front(at + 1), ","))
      if (parameter.size() > 1 || parameter.front() != "void")
        prototype.push_back(readDeclaration(parameter).second);
    const std::string owner = blocks_.empty() ? "" : blocks_.back().structName;
    into_.functions.emplace(
        (owner.empty() ? "" : owner + "::") + contracts::plainName(tokens_[at - 1]), prototype);
  }

  Tokens tokens_;
  Declarations &into_;
  std::vector<Block> blocks_;
};

} // namespace

void scanDeclarations(llvm::StringRef preprocessed, Declarations &into) {
  const std::vector<llvm::StringRef> tokens = tokenize(preprocessed);
  Scanner(tokens, into).run();
}

} // namespace cutidy::test
