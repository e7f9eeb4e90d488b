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

} // namespace cutidy::support
