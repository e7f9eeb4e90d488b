#pragma once

#include <string>
#include <string_view>

namespace cutidy::test {

/// An empty folder that lasts as long as this object.
class ScratchFolder {
public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;

  [[nodiscard]] const std::string &path() const { return path_; }
  [[nodiscard]] std::string path(std::string_view name) const;

  /// Creates the folders on the way.
  void write(std::string_view name, std::string_view bytes) const;
  [[nodiscard]] std::string read(std::string_view name) const;

private:
  std::string path_;
};

} // namespace cutidy::test
