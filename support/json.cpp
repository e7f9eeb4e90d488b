#include "support/json.h"

#include "support/errors.h"

namespace cutidy::support {

llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef text) {
  constexpr int deepestNesting = 64;
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char character = text[at];
    if (character == '"')
      quoted = !quoted;
    else if (quoted)
      at += character == '\\' ? 1 : 0;
    else if (character == ']' || character == '}')
      --depth;
    else if ((character == '[' || character == '{') && ++depth > deepestNesting)
      return failure("it nests too deeply, past " + llvm::Twine(deepestNesting) + " levels");
  }
  return llvm::json::parse(text);
}

} // namespace cutidy::support
