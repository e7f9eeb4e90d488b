#include "frontend/commands/standard_library.h"

#include "support/errors.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/VersionTuple.h>
#include <llvm/TargetParser/Host.h>

#include <filesystem>
#include <map>
#include <set>

namespace cutidy::frontend {
namespace {

namespace fs = std::filesystem;

std::map<llvm::VersionTuple, fs::path> installedCompilers(const fs::path &usr) {
  const std::string triple = llvm::sys::getProcessTriple();
  const std::string processor = triple.substr(0, triple.find('-') + 1);
  std::map<llvm::VersionTuple, fs::path> compilers;
  std::error_code ignored;
  for (const fs::path &target : fs::directory_iterator(usr / "lib/gcc", ignored)) {
    const std::string name = target.filename();
    if (!name.starts_with(processor) || name.find("-linux") == std::string::npos)
      continue;
    for (const fs::path &folder : fs::directory_iterator(target, ignored))
      if (llvm::VersionTuple version; !version.tryParse(folder.filename().native()) &&
                                      fs::exists(folder / "crtbegin.o", ignored))
        compilers[version] = folder;
  }
  return compilers;
}

} // namespace

std::vector<std::string> flagsForStandardLibrary(const std::string &usr) {
  const auto compilers = installedCompilers(usr);
  std::error_code ignored;
  for (const auto &[version, folder] : llvm::reverse(compilers)) {
    if (!fs::exists(fs::path(usr) / "include/c++" / folder.filename() / "climits", ignored))
      continue;
    if (version != compilers.rbegin()->first)
      return {"--gcc-install-dir=" + folder.native()};
    break;
  }
  return {};
}

llvm::Error requireStandardLibrary(llvm::ArrayRef<std::string> headers,
                                   llvm::ArrayRef<std::string> systemFolders) {
  static const std::set<std::string> standard = {"stdlib.h", "climits", "cstdio", "cstdlib",
                                                 "iostream", "string",  "vector"};
  std::error_code ignored;
  for (const std::string &header : headers)
    if (standard.contains(header) && llvm::none_of(systemFolders, [&](const std::string &folder) {
          return fs::exists(fs::path(folder) / header, ignored);
        }))
      return support::failure("the standard header <" + header +
                              "> was not found, and nothing can be parsed without the C and C++ "
                              "headers; install g++, which brings them");
  return llvm::Error::success();
}

} // namespace cutidy::frontend
