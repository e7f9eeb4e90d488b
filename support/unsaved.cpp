#include "support/unsaved.h"

#include "support/paths.h"

#include <llvm/ADT/StringMap.h>

namespace cutidy::support {
namespace {

llvm::StringMap<std::string> &buffers() {
  static llvm::StringMap<std::string> byPath;
  return byPath;
}

} // namespace

void setUnsavedText(llvm::StringRef path, std::string text) {
  buffers()[path] = std::move(text);
}

void dropUnsavedText(llvm::StringRef path) {
  buffers().erase(path);
}

const std::string *unsavedText(llvm::StringRef path) {
  if (buffers().empty())
    return nullptr;
  auto found = buffers().find(path);
  if (found == buffers().end())
    found = buffers().find(realPath(path));
  return found != buffers().end() ? &found->second : nullptr;
}

TextOverlay::TextOverlay(std::map<std::string, std::string> texts) {
  for (auto &[path, text] : texts) {
    const std::string *own = unsavedText(path);
    before_[path] = own != nullptr ? std::optional(*own) : std::nullopt;
    setUnsavedText(path, std::move(text));
  }
}

TextOverlay::~TextOverlay() {
  for (auto &[path, text] : before_) {
    if (text)
      setUnsavedText(path, std::move(*text));
    else
      dropUnsavedText(path);
  }
}

} // namespace cutidy::support
