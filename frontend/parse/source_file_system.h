#pragma once

#include "frontend/parse/inputs.h"
#include "frontend/parse/job.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <string>
#include <vector>

namespace cutidy::frontend {

/// The file system that Clang reads through. It decodes sources, passes them through `respell`, and
/// records every path that is looked up, for the cache.
class SourceFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  /// The files in `untouched` are left to the real file system, and are not recorded. `edited` is
  /// the real path of a file that may change during the parse (see `Pause`). Its buffer is padded
  /// with spaces so that it has room to grow.
  SourceFileSystem(const Environment &environment, llvm::ArrayRef<GeneratedHeader> generated,
                   llvm::StringSet<> untouched, std::string edited = "");

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &path) override;
  bool exists(const llvm::Twine &path) override { return static_cast<bool>(status(path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine &path) override;

  [[nodiscard]] const std::vector<Input> &inputs() const { return inputs_; }
  /// The hash of a file's bytes before decoding; 0 if the file was not read.
  [[nodiscard]] std::uint64_t digestOf(llvm::StringRef path) const;

  /// Whether Clang was given this buffer for the edited file.
  [[nodiscard]] bool isEdited(llvm::StringRef buffer) const;
  /// Reads the edited file again, into the memory that Clang has. False, with nothing changed, if
  /// its first `parsed` bytes differ or it no longer fits.
  bool reloadEdited(std::size_t parsed);

private:
  struct Entry {
    llvm::ErrorOr<llvm::vfs::Status> status = std::errc::no_such_file_or_directory;
    std::string text;
    std::uint64_t digest = 0;
    std::size_t input = 0; ///< Its place in `inputs_`.
  };

  const Entry &load(const std::string &path);
  /// The template or stand-in that is read in place of `path`, or empty.
  [[nodiscard]] std::string substituteFor(llvm::StringRef path) const;
  [[nodiscard]] bool holdsGenerated(llvm::StringRef folder) const;

  llvm::StringMap<std::string> templates_; ///< By the path at which Clang looks for the header.
  std::string besideWrapper_;
  std::string toolkitHeader_;
  std::string standIns_;
  llvm::ArrayRef<std::string> systemFolders_;
  llvm::StringSet<> untouched_;
  std::string edited_;
  llvm::StringMap<Entry> entries_;
  std::vector<Entry *> editedEntries_; ///< One for each spelling of its path.
  std::vector<Input> inputs_;
};

} // namespace cutidy::frontend
