#include "support/whole_files.h"

#include "support/errors.h"
#include "support/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <unistd.h>

#include <csignal>
#include <deque>
#include <random>

namespace cutidy::support {
namespace {

namespace fs = llvm::sys::fs;

class HeldSignals {
public:
  HeldSignals() {
    sigset_t held{};
    ::sigemptyset(&held);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGXFSZ, SIGALRM})
      ::sigaddset(&held, signal);
    ::pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  ~HeldSignals() {
    // Discard a pending SIGXFSZ. The write past `ulimit -f` has already failed, and its error
    // message is more useful than death by the signal.
    sigset_t tooLarge{};
    ::sigemptyset(&tooLarge);
    ::sigaddset(&tooLarge, SIGXFSZ);
    const timespec noWait{};
    ::sigtimedwait(&tooLarge, nullptr, &noWait);
    ::pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }
  HeldSignals(const HeldSignals &) = delete;
  HeldSignals &operator=(const HeldSignals &) = delete;

private:
  sigset_t before_{};
};

/// A file's new contents, in a temporary file next to it. LLVM's `TempFile` is not used because it
/// replaces each `%` in the path with a random digit.
class StagedFile {
public:
  explicit StagedFile(llvm::StringRef path) : path_(realPath(path)) {}
  ~StagedFile() {
    if (!temporary_.empty())
      std::ignore = fs::remove(temporary_);
  }
  StagedFile(const StagedFile &) = delete;
  StagedFile &operator=(const StagedFile &) = delete;

  std::error_code write(llvm::StringRef bytes, Durability durability) {
    fs::file_status old;
    const bool exists = !fs::status(path_, old);
    if (exists && !fs::can_write(path_))
      return std::make_error_code(std::errc::permission_denied);
    int descriptor = -1;
    if (const std::error_code error = create(descriptor))
      return error;
    llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/true);
    out << bytes;
    out.flush();
    std::error_code error;
    if (exists) {
      // Keeping the owner can fail unless we are root. The file then becomes ours, as in an editor.
      std::ignore = ::fchown(descriptor, old.getUser(), old.getGroup());
      error = fs::setPermissions(descriptor, old.permissions());
    }
    if (durability == Durability::Synced && ::fsync(descriptor) != 0 && errno != EINVAL)
      error = llvm::errnoAsErrorCode();
    out.close();
    if (out.has_error())
      error = out.error();
    out.clear_error();
    return error;
  }

  std::error_code commit() {
    const std::error_code error = fs::rename(temporary_, path_);
    if (!error)
      temporary_.clear();
    return error;
  }

private:
  std::error_code create(int &descriptor) {
    constexpr std::size_t longestStem = 200; // A name has at most 255 bytes.
    const llvm::StringRef stem = llvm::sys::path::filename(path_).take_front(longestStem);
    const std::string name =
        joinPath(llvm::sys::path::parent_path(path_),
                 stem.str() + "." + llvm::utohexstr(std::random_device()()) + ".tmp");
    const std::error_code error = fs::openFileForWrite(name, descriptor, fs::CD_CreateNew);
    if (!error)
      temporary_ = name;
    return error;
  }

  std::string path_;
  std::string temporary_;
};

llvm::Error cannotWrite(llvm::StringRef path, std::error_code error) {
  return failure("cannot write '" + displayPath(path) + "': " + error.message());
}

} // namespace

llvm::Error replaceFiles(llvm::ArrayRef<Replacement> files, Durability durability) {
  const HeldSignals held;
  std::deque<StagedFile> staged;
  for (const auto &[path, bytes] : files)
    if (const std::error_code error = staged.emplace_back(path).write(bytes, durability))
      return cannotWrite(path, error);
  for (auto [file, ready] : llvm::zip_equal(files, staged))
    if (const std::error_code error = ready.commit())
      return cannotWrite(file.path, error);
  return llvm::Error::success();
}

} // namespace cutidy::support
