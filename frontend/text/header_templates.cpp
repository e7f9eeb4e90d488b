#include "frontend/text/header_templates.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace cutidy::frontend {
namespace {

/// Replaces `part` of `text` by `with`, padded with spaces.
void overwrite(std::string &text, llvm::StringRef part, std::string with) {
  with.resize(part.size(), ' ');
  std::ranges::copy(with, text.begin() + (part.data() - text.data()));
}

bool isWordCharacter(char character) {
  return llvm::isAlnum(character) || character == '_';
}

void fillPlaceholders(std::string &text, llvm::StringRef line) {
  static const llvm::Regex placeholder(R"(@[A-Za-z_][A-Za-z0-9_]*@|\$\{[A-Za-z_][A-Za-z0-9_]*\})");
  llvm::SmallVector<llvm::StringRef, 1> found;
  for (llvm::StringRef rest = line; placeholder.match(rest, &found);) {
    const llvm::StringRef before = line.take_front(found[0].data() - line.data());
    rest = line.drop_front(before.size() + found[0].size());
    if (before.count('"') % 2 != 0)
      continue;
    // A placeholder that is a whole line, or a macro's name or part of it, is no value.
    const bool isInName = before.rtrim().ends_with("define") ||
                          (!before.empty() && isWordCharacter(before.back())) ||
                          (!rest.empty() && isWordCharacter(rest.front()));
    if (line.trim() == found[0] || (isInName && before.contains("define"))) {
      overwrite(text, line, "");
      return;
    }
    overwrite(text, found[0], isInName ? std::string(found[0].size(), '_') : configuredValue.str());
  }
}

/// CUDA code is only ever compiled with the options that switch CUDA on. Without them, its helpers
/// may be stubs that allocate nothing.
std::string definitionOf(llvm::StringRef option, bool isAlwaysDefined) {
  static const llvm::Regex enablesCuda("(^|_)((USE|HAVE|HAS|WITH|ENABLE)_(CUDA|GPU)|"
                                       "(CUDA|GPU)_(ENABLED|FOUND|SUPPORT))$");
  static const llvm::Regex isNegated("(^|_)(NO|NOT|DONT|DISABLE|WITHOUT)_");
  if (enablesCuda.match(option) && !isNegated.match(option))
    return "#define " + option.str() + " 1";
  return isAlwaysDefined ? "#define " + option.str() + " 0" : "";
}

} // namespace

llvm::StringRef headerMadeFrom(llvm::StringRef path) {
  const std::size_t length = path.size();
  path.consume_back(".in");
  path.consume_back(".cmake") || path.consume_back(".cmakein");
  const bool isHeader =
      llvm::is_contained({".h", ".hh", ".hpp", ".hxx", ".cuh"}, llvm::sys::path::extension(path));
  return isHeader && path.size() < length ? path : "";
}

void configureTemplate(std::string &text) {
  static const llvm::Regex option(
      "^[ \t]*#[ \t]*(cmake|meson)define(01)?[ \t]+([A-Za-z0-9_]*)[^/]*");
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    line = line.rtrim('\r');
    if (llvm::SmallVector<llvm::StringRef, 4> parts; option.match(line, &parts))
      overwrite(text, parts[0], definitionOf(parts[3], !parts[2].empty()));
    else
      fillPlaceholders(text, line);
  }
}

} // namespace cutidy::frontend
