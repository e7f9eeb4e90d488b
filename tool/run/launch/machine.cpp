#include "tool/run/launch/machine.h"

#include "frontend/commands/toolkit.h"
#include "support/errors.h"
#include "support/paths.h"
#include "tool/base/workers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include <array>
#include <dlfcn.h>

namespace cutidy::tool {
namespace {

constexpr int missingFunction = -1;

/// Calls a driver function by name, so that cutidy builds without the toolkit's headers.
template <class... Arguments>
int call(void *library, const char *name, Arguments... arguments) {
  auto *function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name));
  return function == nullptr ? missingFunction : function(arguments...);
}

std::string startProblem(void *library, int status) {
  constexpr int stubLibrary = 34;
  constexpr int noDevice = 100;
  if (status == stubLibrary)
    return "there is no NVIDIA driver: libcuda.so.1 is the toolkit's stub";
  if (status == noDevice || status == 0)
    return "the NVIDIA driver finds no GPU";
  const char *name = nullptr;
  call(library, "cuGetErrorName", status, &name);
  return "the NVIDIA driver does not start: " +
         (name != nullptr ? name : "error " + std::to_string(status));
}

} // namespace

Driver loadDriver() {
  void *library = dlopen("libcuda.so.1", RTLD_LAZY);
  if (library == nullptr)
    return {.problem = "there is no NVIDIA driver: libcuda.so.1 cannot be loaded"};
  Driver driver;
  call(library, "cuDriverGetVersion", &driver.version);
  const int status = call(library, "cuInit", 0U);
  int count = 0;
  if (status == 0)
    call(library, "cuDeviceGetCount", &count);
  for (int device = 0; device < count; ++device) {
    std::array<char, 256> name{};
    call(library, "cuDeviceGetName", name.data(), static_cast<int>(name.size() - 1), device);
    driver.gpus.emplace_back(name.data());
  }
  if (driver.gpus.empty())
    driver.problem = startProblem(library, status);
  else
    call(library, "cuCtxSetCurrent", static_cast<void *>(nullptr));
  return driver;
}

Driver probeDriver() {
  const auto describe = [](std::size_t /*index*/) {
    const Driver found = loadDriver();
    return std::to_string(found.version) + "\n" + found.problem + "\n" +
           llvm::join(found.gpus, "\n");
  };
  Driver driver;
  runInWorkers(1, {}, describe, [&](std::size_t /*index*/, llvm::Expected<std::string> text) {
    if (!text) {
      driver.problem = "the NVIDIA driver crashes: " + llvm::toString(text.takeError());
      return;
    }
    const auto [version, rest] = llvm::StringRef(*text).split('\n');
    const auto [problem, gpus] = rest.split('\n');
    llvm::to_integer(version, driver.version);
    driver.problem = problem;
    for (const llvm::StringRef gpu : llvm::split(gpus, '\n'))
      if (!gpu.empty())
        driver.gpus.push_back(gpu.str());
  });
  return driver;
}

llvm::Expected<std::string> findCupti(llvm::StringRef cudaPath) {
  llvm::Expected<frontend::Toolkit> toolkit = frontend::findToolkit(cudaPath);
  if (!toolkit)
    return toolkit.takeError();
  const bool isTwelve = !toolkit->bundled && toolkit->version / 1000 == 12;
  const std::string name = isTwelve ? "libcupti.so.12" : "libcupti.so.13";
  if (!toolkit->bundled)
    for (const char *folder :
         {"/lib64/", "/extras/CUPTI/lib64/", "/lib/", "/lib/x86_64-linux-gnu/"})
      if (const std::string path = llvm::join_items("", toolkit->root, folder, name);
          llvm::sys::fs::exists(path))
        return path;
  return name;
}

llvm::Expected<std::string> findInjected(llvm::StringRef name) {
  std::string path = support::joinPath(frontend::resourceFolder(), name);
  if (!llvm::sys::fs::exists(path))
    return support::failure("'" + path +
                            "' is missing; cutidy was built without CUDA 13 and CUPTI");
  return path;
}

std::string versionText(unsigned version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

} // namespace cutidy::tool
