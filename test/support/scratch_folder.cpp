#include "test/support/scratch_folder.h"

#include "support/files.h"
#include "support/paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>

#include <filesystem>
#include <stdexcept>

namespace cutidy::test {

ScratchFolder::ScratchFolder() {
  llvm::SmallString<128> created;
  if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("cutidy-test", created))
    throw std::system_error(error, "cannot create a scratch folder");
  path_ = support::realPath(created);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::path(std::string_view name) const {
  return support::joinPath(path_, name);
}

void ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
  if (llvm::Error error = support::writeFile(path(name), bytes))
    throw std::runtime_error(llvm::toString(std::move(error)));
}

std::string ScratchFolder::read(std::string_view name) const {
  llvm::Expected<std::string> bytes = support::readFile(path(name));
  if (!bytes)
    throw std::runtime_error(llvm::toString(bytes.takeError()));
  return *bytes;
}

} // namespace cutidy::test
