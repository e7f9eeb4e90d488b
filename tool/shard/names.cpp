#include "tool/shard/names.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>

#include <cstdlib>
#include <memory>

namespace cutidy::tool {
namespace {

bool isWordCharacter(char character) {
  return llvm::isAlnum(character) || character == '_';
}

std::string take(char *text) {
  const std::unique_ptr<char, decltype(&std::free)> owned(text, &std::free);
  return text != nullptr ? text : "";
}

} // namespace

Words wordsOfFunction(ir::Name key) {
  const std::string mangled = key.text().split('.').first.str();
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(mangled.c_str()) || !demangler.isFunction())
    return {.own = mangled};
  const std::string own = take(demangler.getFunctionBaseName(nullptr, nullptr));
  Words words{lastWordOf(own).str(),
              lastWordOf(take(demangler.getFunctionDeclContextName(nullptr, nullptr))).str()};
  if (own.starts_with("~") || words.own == "operator")
    words.own = words.scope.empty() ? "operator" : words.scope;
  return words;
}

llvm::StringRef lastWordOf(llvm::StringRef qualified) {
  llvm::StringRef rest = qualified.split('@').first;
  llvm::StringRef word = rest.take_while(isWordCharacter);
  for (int depth = 0; !rest.empty(); rest = rest.drop_front()) {
    depth += static_cast<int>(rest.front() == '<') - static_cast<int>(rest.front() == '>');
    if (depth == 0 && rest.starts_with("::"))
      word = rest.drop_front(2).take_while(isWordCharacter);
  }
  return word;
}

llvm::StringRef fileOfRecord(llvm::StringRef key) {
  // As in `Buffer<float>@/src/buffer.h:7`.
  const llvm::StringRef place = key.split('@').second;
  for (std::size_t colon = place.find(':'); colon != llvm::StringRef::npos;
       colon = place.find(':', colon + 1))
    if (colon + 1 < place.size() && llvm::isDigit(place[colon + 1]))
      return place.take_front(colon);
  return "";
}

} // namespace cutidy::tool
