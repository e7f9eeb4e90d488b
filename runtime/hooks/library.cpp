#include "runtime/hooks/library.h"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <unistd.h>

namespace cutidy::runtime {

LibraryFunction::LibraryFunction(const char *library, const char *name, const Signature &signature)
    : address_(dlsym(RTLD_NEXT, name)) {
  // Search the loaded modules too: RTLD_NEXT misses a library that was loaded by a plug-in, such as
  // a Python extension, since that is not in the global scope.
  const std::string prefix = concat("/", library);
  for (const Module &module : listModules()) {
    const std::size_t at = module.path.rfind(prefix);
    if (at == std::string::npos ||
        (address_ != nullptr && !module.range.contains(addressOf(address_))))
      continue;
    library_ = dlopen(module.path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    release_ = static_cast<int>(std::strtol(module.path.c_str() + at + prefix.size(), nullptr, 10));
    address_ = findSibling(name);
  }
  // Failing that, try every module. Python wheels rename the libraries that they bundle.
  for (const Module &module : address_ == nullptr ? listModules() : std::vector<Module>()) {
    void *handle = dlopen(module.path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    void *found = handle != nullptr ? dlsym(handle, name) : nullptr;
    if (address_ == nullptr && module.range.contains(addressOf(found)) &&
        !module.range.contains(addressOf(&instance)))
      address_ = found;
  }
  if (address_ == nullptr) {
    if (const Runtime *runtime = startRuntime())
      runtime->giveUp(concat("the program calls ", name, ", which no loaded library defines"));
    _exit(notCheckedStatus);
  }
  api_ = new Api(bindContract(name, signature));
}

void *LibraryFunction::findSibling(const char *name) const {
  return library_ == nullptr ? nullptr : dlsym(library_, name);
}

Runtime *LibraryFunction::observer(int oldestRelease) const {
  Runtime *runtime = instance;
  const bool observed =
      runtime != nullptr && runtime->attached && !thisThread.inside && release_ >= oldestRelease;
  return observed ? runtime : nullptr;
}

void checkLibraryCall(Runtime &runtime, Call &call) {
  runtime.tally.callsChecked.fetch_add(1, std::memory_order_relaxed);
  withChecker(runtime, [&](Checker &checker) {
    checker.reporter.noteReached();
    checker.buffers.checkLibraryCall(call);
  });
}

} // namespace cutidy::runtime
