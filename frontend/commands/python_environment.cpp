#include "frontend/commands/python_environment.h"

#include "support/files.h"
#include "support/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

namespace cutidy::frontend {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::string variable(const char *name) {
  return llvm::sys::Process::GetEnv(name).value_or("");
}

std::vector<std::string> packageFoldersOf(const std::string &prefix) {
  std::vector<std::string> found;
  for (const char *lib : {"/local/lib", "/lib", "/lib64"})
    for (const std::string &python : support::foldersIn(prefix + lib, "python3"))
      for (const char *packages : {"/site-packages", "/dist-packages"})
        if (fs::is_directory(python + packages))
          found.push_back(python + packages);
  return found;
}

} // namespace

PythonEnvironment PythonEnvironment::active() {
  PythonEnvironment result;
  result.prefix_ = variable("VIRTUAL_ENV");
  if (result.prefix_.empty())
    result.prefix_ = variable("CONDA_PREFIX");
  // The program's links are not followed, since a virtual environment's leads out of it.
  if (const auto python = llvm::sys::findProgramByName("python3"); python && result.prefix_.empty())
    result.prefix_ = path::parent_path(path::parent_path(*python));
  if (result.prefix_.empty())
    return result;
  result.packageFolders_ = packageFoldersOf(result.prefix_);
  // This is where `pip install --user` puts packages. A virtual environment does not see them.
  if (!fs::exists(result.prefix_ + "/pyvenv.cfg") && !variable("HOME").empty())
    llvm::append_range(result.packageFolders_, packageFoldersOf(variable("HOME") + "/.local"));
  return result;
}

std::vector<std::string> PythonEnvironment::toolkitRoots() const {
  std::vector<std::string> roots;
  if (fs::exists(prefix_ + "/conda-meta"))
    roots.push_back(prefix_);
  for (const std::string &packages : packageFolders_)
    llvm::append_range(roots, support::foldersIn(packages + "/nvidia", "cu"));
  return roots;
}

std::string PythonEnvironment::pythonHeaders() const {
  // A virtual environment has no headers of its own. Its `home` is the real Python's `bin`.
  std::string base = prefix_;
  if (const auto settings = llvm::expectedToOptional(support::readFile(prefix_ + "/pyvenv.cfg")))
    for (const llvm::StringRef line : llvm::split(*settings, '\n'))
      if (const auto [key, value] = line.split('='); key.trim() == "home")
        base = path::parent_path(value.trim());
  for (const std::string &folder : support::foldersIn(base + "/include", "python3"))
    if (fs::exists(folder + "/Python.h"))
      return folder;
  return "";
}

std::vector<std::string> PythonEnvironment::includeFolders() const {
  std::vector<std::string> candidates;
  candidates.reserve(packageFolders_.size() + 1);
  for (const std::string &packages : packageFolders_)
    candidates.push_back(packages + "/torch/include");
  candidates.push_back(prefix_ + "/include"); // conda's libtorch
  const auto torch = llvm::find_if(candidates, holdsTorch);
  if (torch == candidates.end())
    return {};
  std::vector<std::string> folders = {*torch, *torch + "/torch/csrc/api/include", pythonHeaders()};
  if (fs::exists(prefix_ + "/conda-meta") && *torch != candidates.back())
    folders.push_back(candidates.back());
  for (const std::string &packages : packageFolders_)
    for (const std::string &library : support::foldersIn(packages + "/nvidia"))
      folders.push_back(library + "/include");
  std::erase_if(folders, [](const std::string &folder) { return !fs::is_directory(folder); });
  for (std::string &folder : folders)
    folder = support::realPath(folder);
  return folders;
}

bool holdsTorch(llvm::StringRef folder) {
  return fs::exists(folder + "/ATen/ATen.h");
}

bool holdsFramework(llvm::StringRef folder) {
  return llvm::any_of(std::array{"/ATen/ATen.h", "/torch/all.h", "/NvInfer.h", "/opencv2/core.hpp"},
                      [&](const char *header) { return fs::exists(folder + header); });
}

bool demandsCxx20(llvm::StringRef folder) {
  const auto header = llvm::expectedToOptional(support::readFile((folder + "/ATen/ATen.h").str()));
  return header && llvm::StringRef(*header).contains("202002L");
}

} // namespace cutidy::frontend
