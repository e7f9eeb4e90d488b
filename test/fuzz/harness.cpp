#include "test/fuzz/harness.h"

#include "support/files.h"
#include "support/paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdint>
#include <cstdlib>

namespace cutidy::fuzz {

void require(bool holds, const char *property) {
  if (holds)
    return;
  llvm::errs() << "this does not hold: " << property << '\n';
  std::abort();
}

const std::string &scratchFolder() {
  static const struct Folder {
    Folder() {
      llvm::SmallString<128> created;
      require(!llvm::sys::fs::createUniqueDirectory("cutidy-fuzz", created), "a folder is made");
      path = support::realPath(created);
    }
    ~Folder() { std::ignore = llvm::sys::fs::remove_directories(path); }
    std::string path;
  } folder;
  return folder.path;
}

} // namespace cutidy::fuzz

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's.
extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv) {
  const std::string corpus = (*argv)[*argc - 1];
  if (!llvm::sys::fs::is_directory(corpus))
    return 0;
  unsigned number = 0;
  for (const std::string &seed : cutidy::fuzz::seeds())
    llvm::consumeError(
        cutidy::support::writeFile(corpus + "/seed-" + std::to_string(++number), seed));
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
  cutidy::fuzz::check({reinterpret_cast<const char *>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
