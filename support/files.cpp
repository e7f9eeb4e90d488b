#include "support/files.h"

#include "support/errors.h"
#include "support/paths.h"
#include "support/unsaved.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/xxhash.h>

#include <unistd.h>

namespace cutidy::support {
namespace {

namespace fs = llvm::sys::fs;

std::error_code writeAll(llvm::raw_fd_ostream &out, llvm::StringRef bytes) {
  out << bytes;
  out.flush();
  const std::error_code error = out.error();
  out.clear_error();
  return error;
}

std::error_code writeInPlace(llvm::StringRef path, llvm::StringRef bytes) {
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  return error ? error : writeAll(out, bytes);
}

std::error_code replace(const std::string &path, const fs::file_status &old,
                        llvm::StringRef bytes) {
  llvm::Expected<fs::TempFile> temporary = fs::TempFile::create(path + ".%%%%%%%%.tmp");
  if (!temporary)
    return llvm::errorToErrorCode(temporary.takeError());
  llvm::raw_fd_ostream out(temporary->FD, /*shouldClose=*/false);
  std::error_code error = writeAll(out, bytes);
  if (!error && fs::exists(old)) {
    // Only root may give a file away; anyone else's edit makes it theirs, as in an editor.
    std::ignore = ::fchown(temporary->FD, old.getUser(), old.getGroup());
    error = fs::setPermissions(temporary->FD, old.permissions());
  }
  if (!error)
    return llvm::errorToErrorCode(temporary->keep(path));
  llvm::consumeError(temporary->discard());
  return error;
}

} // namespace

llvm::Expected<std::string> readFile(llvm::StringRef path) {
  if (const std::string *text = unsavedText(path))
    return *text;
  const auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                                  /*RequiresNullTerminator=*/false,
                                                  /*IsVolatile=*/true);
  if (!buffer)
    return failure("cannot read '" + displayPath(path) + "': " + buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

llvm::Error writeFile(llvm::StringRef path, llvm::StringRef bytes) {
  fs::file_status old;
  const bool exists = !fs::status(path, old);
  std::error_code error;
  if (exists && !fs::is_regular_file(old))
    error = writeInPlace(path, bytes); // A device or a pipe cannot be replaced.
  else if (exists && !fs::can_write(path))
    error = std::make_error_code(std::errc::permission_denied);
  else
    error = replace(realPath(path), old, bytes);
  if (error)
    return failure("cannot write '" + displayPath(path) + "': " + error.message());
  return llvm::Error::success();
}

std::uint64_t digest(llvm::StringRef bytes) {
  return llvm::xxh3_64bits(bytes) | 1U;
}

} // namespace cutidy::support
