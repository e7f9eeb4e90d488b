#include "frontend/commands/toolkit.h"

#include "frontend/commands/python_environment.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

#include <sys/auxv.h>

#include <optional>
#include <vector>

namespace cutidy::frontend {
namespace {

namespace fs = llvm::sys::fs;

constexpr unsigned bundledVersion = 13000;

bool holdsRuntimeHeaders(const std::string &folder) {
  return fs::exists(folder + "/cuda_runtime_api.h") && fs::exists(folder + "/driver_types.h");
}

std::string prefixOf(llvm::StringRef program) {
  const std::string real = support::realPath(program);
  return llvm::sys::path::parent_path(llvm::sys::path::parent_path(real)).str();
}

std::optional<Toolkit> toolkitAt(llvm::StringRef root) {
  // conda's layout has the headers only under `targets`.
  for (const char *name : {"include", "targets/x86_64-linux/include", "targets/sbsa-linux/include",
                           "targets/aarch64-linux/include"}) {
    const std::string folder = support::realPath(name, root);
    const auto header = llvm::expectedToOptional(support::readFile(folder + "/cuda_runtime_api.h"));
    if (!header || !fs::exists(folder + "/crt/host_defines.h"))
      continue;
    Toolkit toolkit{.root = support::realPath(root), .includeFolder = folder};
    llvm::StringRef rest = llvm::StringRef(*header).split("#define CUDART_VERSION").second.ltrim();
    if (!rest.consumeInteger(10, toolkit.version))
      return toolkit;
  }
  return std::nullopt;
}

std::vector<std::string> usualRoots(llvm::StringRef nvcc) {
  std::vector<std::string> roots;
  if (!nvcc.empty())
    roots.push_back(prefixOf(nvcc));
  for (const char *variable : {"CUDA_PATH", "CUDA_HOME"})
    if (const auto value = llvm::sys::Process::GetEnv(variable); value && !value->empty())
      roots.push_back(*value);
  if (const auto found = llvm::sys::findProgramByName("nvcc"))
    roots.push_back(prefixOf(*found));
  roots.insert(roots.end(), {"/usr/local/cuda", "/opt/cuda", "/usr"});
  llvm::append_range(roots, PythonEnvironment::active().toolkitRoots());
  roots.push_back(resourceFolder() + "/cuda");
  return roots;
}

} // namespace

llvm::Expected<Toolkit> findInstalledToolkit(llvm::StringRef cudaPath, llvm::StringRef nvcc) {
  if (cudaPath == noToolkit)
    return support::failure("this needs a CUDA toolkit, and --cuda-path is 'none'");
  if (!cudaPath.empty()) {
    if (std::optional<Toolkit> toolkit = toolkitAt(cudaPath))
      return std::move(*toolkit);
    return support::failure("there is no CUDA toolkit at '" + cudaPath +
                            "': it needs include/cuda_runtime_api.h and include/crt");
  }
  for (const std::string &root : usualRoots(nvcc))
    if (std::optional<Toolkit> toolkit = toolkitAt(root))
      return std::move(*toolkit);
  return support::failure(
      "no CUDA toolkit was found; install one, or name it with --cuda-path or CUDA_PATH");
}

llvm::Expected<Toolkit> findToolkit(llvm::StringRef cudaPath, llvm::StringRef nvcc) {
  llvm::Expected<Toolkit> installed = findInstalledToolkit(cudaPath, nvcc);
  if (installed || (!cudaPath.empty() && cudaPath != noToolkit))
    return installed;
  llvm::consumeError(installed.takeError());
  const std::string folder = resourceFolder() + "/bundled";
  return Toolkit{
      .root = folder, .includeFolder = folder, .version = bundledVersion, .bundled = true};
}

std::vector<std::string> searchableWith(const Toolkit &toolkit, std::vector<std::string> folders) {
  if (toolkit.bundled)
    std::erase_if(folders, [](const std::string &folder) {
      return holdsRuntimeHeaders(folder) ||
             (folder.ends_with("/cccl") && holdsRuntimeHeaders(folder + "/.."));
    });
  return folders;
}

std::string resourceFolder() {
  // AT_EXECFN, the path given to execve, is the fallback for when /proc is not mounted.
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto *started = reinterpret_cast<const char *>(getauxval(AT_EXECFN));
  return prefixOf(fs::getMainExecutable(started, nullptr)) + "/lib/cutidy";
}

} // namespace cutidy::frontend
