#include "tool/cache/cache.h"

#include "support/files.h"
#include "support/paths.h"
#include "support/whole_files.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <unistd.h>
#include <utime.h>

#include <algorithm>
#include <vector>

namespace cutidy::tool {
namespace {

namespace fs = llvm::sys::fs;

constexpr llvm::StringRef entryPrefix = "cutidy-entry-";

/// An entry's first line. It includes the key, so that an entry stored under the wrong name is a
/// miss.
std::string checksumLine(llvm::StringRef key, llvm::StringRef bytes) {
  return key.str() + " " + llvm::utohexstr(support::digest(bytes)) + "\n";
}

} // namespace

std::optional<Cache> Cache::open(const std::string &folder, std::uint64_t capacity) {
  if (folder.empty())
    return std::nullopt;
  const int error = fs::create_directories(folder).value();
  if (!fs::is_directory(folder) &&
      !llvm::is_contained({EACCES, EPERM, EROFS, ENOSPC, EDQUOT}, error))
    return std::nullopt;
  return Cache(support::realPath(folder), capacity);
}

std::string Cache::defaultFolder() {
  llvm::SmallString<128> base;
  return llvm::sys::path::cache_directory(base) && llvm::sys::path::is_absolute(base)
             ? support::joinPath(base, "cutidy")
             : "";
}

std::string Cache::keyFor(llvm::StringRef description) {
  return llvm::toHex(llvm::BLAKE3::hash<16>(llvm::arrayRefFromStringRef(description)),
                     /*LowerCase=*/true);
}

std::optional<std::string> Cache::load(llvm::StringRef key) const {
  const std::string path = pathOf(key);
  if (!fs::is_regular_file(path))
    return std::nullopt;
  std::optional<std::string> file = llvm::expectedToOptional(support::readFile(path));
  if (!file)
    return std::nullopt;
  const std::string expected = checksumLine(key, llvm::StringRef(*file).split('\n').second);
  if (!file->starts_with(expected))
    return std::nullopt;
  ::utime(path.c_str(), nullptr);
  file->erase(0, expected.size());
  return file;
}

void Cache::store(llvm::StringRef key, llvm::StringRef bytes) const {
  const std::string path = pathOf(key);
  // Remove anything else at this path, such as a link or a FIFO, rather than write through it.
  if (fs::get_file_type(path, /*Follow=*/false) != fs::file_type::regular_file)
    ::unlink(path.c_str());
  const std::string entry = checksumLine(key, bytes) + bytes.str();
  llvm::consumeError(support::replaceFiles({{path, entry}}, support::Durability::Cached));
}

std::string Cache::pathOf(llvm::StringRef key) const {
  return support::joinPath(folder_, (entryPrefix + key).str());
}

bool Cache::isWritable() const {
  return fs::can_write(folder_);
}

void Cache::trim() const {
  struct File {
    llvm::sys::TimePoint<> used;
    std::uint64_t size = 0;
    std::string path;
  };
  std::vector<File> files;
  std::error_code error;
  for (fs::directory_iterator it(folder_, error), end; it != end && !error; it.increment(error))
    if (llvm::sys::path::filename(it->path()).starts_with(entryPrefix))
      if (const auto status = it->status())
        files.push_back(
            {.used = std::max(status->getLastModificationTime(), status->getLastAccessedTime()),
             .size = status->getSize(),
             .path = it->path()});
  std::ranges::sort(files, std::greater(), &File::used);
  std::uint64_t total = 0;
  for (const File &file : files) {
    total += file.size;
    if (total > capacity_)
      std::ignore = fs::remove(file.path);
  }
}

} // namespace cutidy::tool
