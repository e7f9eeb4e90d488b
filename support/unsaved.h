#pragma once

#include <llvm/ADT/StringRef.h>

#include <map>
#include <optional>
#include <string>

/// An editor's buffers. In this process and its forks, `readFile` gives them in place of the disk's
/// bytes, so that every reader of a source sees the same text. Change them from one thread only.
namespace cutidy::support {

/// `path` is real, and need not exist.
void setUnsavedText(llvm::StringRef path, std::string text);
void dropUnsavedText(llvm::StringRef path);

/// Null if the disk's bytes count. `path` may be spelled in any way.
const std::string *unsavedText(llvm::StringRef path);

/// Gives files other texts for as long as it lives, and then those that they had before.
class TextOverlay {
public:
  explicit TextOverlay(std::map<std::string, std::string> texts);
  ~TextOverlay();
  TextOverlay(const TextOverlay &) = delete;
  TextOverlay &operator=(const TextOverlay &) = delete;

private:
  std::map<std::string, std::optional<std::string>> before_;
};

} // namespace cutidy::support
