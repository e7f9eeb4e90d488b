#include "runtime/protocol/vendor.h"

#include <algorithm>
#include <initializer_list>

namespace cutidy::runtime {
namespace {

bool startsWithAny(std::string_view module, std::initializer_list<std::string_view> prefixes) {
  const std::string_view name = module.substr(module.rfind('/') + 1);
  return std::ranges::any_of(prefixes,
                             [&](std::string_view prefix) { return name.starts_with(prefix); });
}

} // namespace

bool isPlumbing(std::string_view module) {
  return startsWithAny(module, {"libcuda.", "libcudart", "libcupti", "libnvidia-", "libcutidy_"});
}

bool isCudaLibrary(std::string_view module) {
  return startsWithAny(module, {"libcublas", "libcudnn", "libcufft", "libcufile", "libcurand",
                                "libcusolver", "libcusparse", "libcutensor", "libnccl", "libnpp",
                                "libnvinfer", "libnvjpeg", "libnvJitLink", "libnvrtc", "libnvshmem",
                                "libnvcuvid", "libnvoptix"});
}

} // namespace cutidy::runtime
