#include "tool/run/symbols/own_frames.h"

#include "runtime/protocol/vendor.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cutidy::tool {
namespace {

using llvm::StringRef;

bool isSystemModule(StringRef module) {
  const StringRef name = llvm::sys::path::filename(module);
  const auto begins = [&](StringRef prefix) { return name.starts_with(prefix); };
  return module.empty() || runtime::isPlumbing(module) || runtime::isCudaLibrary(module) ||
         llvm::any_of(std::array{"libc.so", "libstdc++.", "libc++.", "libpthread.", "ld-linux"},
                      begins);
}

bool isToolkitHeader(StringRef file) {
  const std::size_t at = file.rfind("/include/");
  if (at == StringRef::npos)
    return false;
  // Go by the path's shape first: the toolkit that built the program may not be on this machine.
  const StringRef below = file.substr(at).drop_front(StringRef("/include/").size());
  const auto begins = [&](StringRef prefix) { return below.starts_with(prefix); };
  return llvm::any_of(
             std::array{"c++/", "cccl/", "crt/", "thrust/", "cub/", "cuda/", "cuda_runtime"},
             begins) ||
         (file.contains("/targets/") &&
          llvm::sys::fs::exists(file.take_front(at) + "/include/cuda_runtime_api.h"));
}

bool isOwnSource(StringRef file) {
  return !file.empty() && !file.starts_with("/usr/include/") && !file.starts_with("/usr/lib/") &&
         !file.ends_with(".cudafe1.stub.c") && !file.ends_with("/cutidy/reduction.h") &&
         !isToolkitHeader(file);
}

/// Whether a frame is unnamed, start-up code or the CUDA runtime's. A statically linked runtime is
/// in the program's own binary, so only the name tells.
bool isRuntimeFunction(StringRef function) {
  return function.empty() || function.starts_with("libcudart_static") ||
         function.ltrim('_').starts_with("cuda") || function == "_start";
}

/// Whether `function` is the host function that nvcc generates for the kernel of `stub`. It has the
/// kernel's name and line, and calls a stub such as `__device_stub__Z5scalePf`. The launch is in
/// its caller.
bool isHostSideOf(StringRef stub, StringRef function) {
  function.consume_front("void ");
  const StringRef qualified = function.take_until([](char c) { return c == '<' || c == '('; });
  const StringRef name = qualified.substr(qualified.rfind(':') + 1);
  return !name.empty() && stub.contains(std::to_string(name.size()) + name.str());
}

std::vector<SourceFrame> withoutLaunchStubs(llvm::ArrayRef<SourceFrame> frames) {
  std::vector<SourceFrame> kept;
  StringRef stub;
  for (const SourceFrame &frame : frames) {
    const StringRef function = frame.function;
    if (function.contains("__device_stub_"))
      stub = stub.empty() ? function : stub;
    else if (!isHostSideOf(std::exchange(stub, {}), function) && !isSystemModule(frame.module))
      kept.push_back(frame);
  }
  return kept;
}

} // namespace

std::vector<SourceFrame> ownFrames(llvm::ArrayRef<SourceFrame> frames) {
  std::vector<SourceFrame> own = withoutLaunchStubs(frames);
  const auto hasOwnSource = [](const SourceFrame &frame) {
    return isOwnSource(frame.location.file);
  };
  if (llvm::any_of(own, hasOwnSource)) {
    std::erase_if(own, std::not_fn(hasOwnSource));
    return own;
  }
  const auto isAnonymous = [](const SourceFrame &frame) {
    return isRuntimeFunction(frame.function);
  };
  if (!llvm::all_of(own, isAnonymous))
    std::erase_if(own, isAnonymous);
  else if (!own.empty())
    own.resize(1);
  return own;
}

StringRef callingCudaLibrary(llvm::ArrayRef<SourceFrame> frames) {
  const auto *caller = llvm::find_if(
      frames, [](const SourceFrame &frame) { return !runtime::isPlumbing(frame.module); });
  if (caller == frames.end() || !runtime::isCudaLibrary(caller->module))
    return {};
  return llvm::sys::path::filename(caller->module);
}

} // namespace cutidy::tool
