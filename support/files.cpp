#include "support/files.h"

#include "support/errors.h"
#include "support/paths.h"
#include "support/unsaved.h"
#include "support/whole_files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/xxhash.h>

namespace cutidy::support {
namespace {

namespace fs = llvm::sys::fs;

std::error_code writeInPlace(llvm::StringRef path, llvm::StringRef bytes) {
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  if (error)
    return error;
  out << bytes;
  out.flush();
  error = out.error();
  out.clear_error();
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
  if (!fs::exists(path) || fs::is_regular_file(path))
    return replaceFiles({{path, bytes}}, Durability::Cached);
  // A device or a pipe cannot be replaced.
  if (const std::error_code error = writeInPlace(path, bytes))
    return failure("cannot write '" + displayPath(path) + "': " + error.message());
  return llvm::Error::success();
}

std::uint64_t digest(llvm::StringRef bytes) {
  return llvm::xxh3_64bits(bytes) | 1U;
}

} // namespace cutidy::support
