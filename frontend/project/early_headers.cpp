#include "frontend/project/early_headers.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <functional>

namespace cutidy::frontend {
namespace {

// Files share a prefix up to the first header that they differ in, so the costliest come first.
constexpr llvm::StringRef costlyHeaders =
    "ATen/ATen.h torch/custom_class.h torch/csrc/autograd/custom_function.h torch/all.h "
    "torch/extension.h torch/script.h c10/cuda/CUDAStream.h ATen/cuda/CUDAContext.h "
    "c10/cuda/CUDAGuard.h glm/glm.hpp glm/gtc/type_ptr.hpp "
    "cuda_runtime.h cub/cub.cuh thrust/device_vector.h thrust/host_vector.h thrust/device_ptr.h "
    "thrust/sort.h thrust/reduce.h thrust/scan.h thrust/transform.h cooperative_groups.h "
    "cooperative_groups/reduce.h cuda/barrier cuda/pipeline cuda/atomic cublas_v2.h cusparse.h "
    "cusolverDn.h cuda_bf16.h cuda_fp16.h mma.h curand_kernel.h fstream iostream sstream vector "
    "algorithm string memory map unordered_map set functional random chrono thread mutex complex "
    "iomanip numeric regex filesystem";

// Each of PyTorch's umbrella headers includes smaller ones, which more files can share. A header is
// listed as a part before it is listed as an umbrella.
constexpr auto umbrellaHeaders = std::to_array<std::pair<const char *, const char *>>({
    {"torch/extension.h", "torch/all.h"},
    {"torch/torch.h", "torch/all.h"},
    {"torch/all.h", "torch/autograd.h"},
    {"torch/all.h", "torch/custom_class.h"},
    {"torch/script.h", "torch/custom_class.h"},
    {"torch/script.h", "torch/csrc/autograd/custom_function.h"},
    {"torch/autograd.h", "torch/csrc/autograd/custom_function.h"},
    {"torch/csrc/autograd/custom_function.h", "ATen/ATen.h"},
    {"torch/types.h", "ATen/ATen.h"},
    {"ATen/cuda/CUDAContext.h", "c10/cuda/CUDAStream.h"},
    {"c10/cuda/CUDAGuard.h", "c10/cuda/CUDAStream.h"},
});

constexpr llvm::StringRef configurationPrefixes =
    "_GLIBCXX _GNU_ _POSIX_ _XOPEN_ _DEFAULT_SOURCE _BSD_ _FILE_OFFSET_ _LARGEFILE __STDC_ __CUDA "
    "__NV _CG_ _CCCL _LIBCUDACXX CCCL_ THRUST_ CUB_ CUDA_API_ CUDA_NO_ CUDA_FORCE_ CUDA_ENABLE_ "
    "DISABLE_CU QUALIFIERS TORCH_ASSERT_ TORCH_TARGET_ TORCH_STABLE_ AT_PER_ Py_LIMITED_ PYBIND11_";

} // namespace

std::vector<std::string> chooseEarlyHeaders(const std::set<std::string> &included) {
  std::set<std::string> needed = included;
  for (const auto &[umbrella, part] : umbrellaHeaders)
    if (needed.contains(umbrella))
      needed.insert(part);
  // A part of ATen, such as ATen/core/Tensor.h, costs most of what the whole does.
  if (llvm::any_of(included, [](llvm::StringRef name) { return name.starts_with("ATen/"); }))
    needed.insert("ATen/ATen.h");
  std::vector<std::string> early;
  for (const llvm::StringRef header : llvm::split(costlyHeaders, ' '))
    if (needed.contains(header.str()))
      early.push_back(header.str());
  return early;
}

void dropRepeats(ParseJob &job) {
  const auto among = [](llvm::StringRef names, llvm::StringRef name) {
    return llvm::is_contained(llvm::split(names, ' '), name);
  };
  const bool hasString = llvm::any_of(job.earlyHeaders, [&](const std::string &header) {
    return among("fstream iostream sstream string", header);
  });
  std::erase_if(job.opening, [&](const LeadingHeader &header) {
    return llvm::is_contained(job.earlyHeaders, header.name) ||
           (hasString && among("cstdio cstdlib stdio.h", header.name)) ||
           (job.language == Language::Cuda &&
            among("cmath cstdlib cuda.h cuda_runtime.h cuda_runtime_api.h math.h stdlib.h string.h "
                  "time.h",
                  header.name));
  });
}

bool configuresCopiedLibrary(const SourceScan &scan) {
  // This one only unlocks headers that are never read early.
  return llvm::any_of(scan.macros.keys(), [](llvm::StringRef macro) {
    return macro.starts_with("GLM_") && macro != "GLM_ENABLE_EXPERIMENTAL";
  });
}

bool configuresLibraries(const SourceScan &scan) {
  static const auto prefixes = llvm::to_vector(llvm::split(configurationPrefixes, ' '));
  // One with arguments, such as `CUB_WRAPPER(call)`, is the project's own helper.
  return llvm::any_of(scan.macros, [](const auto &macro) {
    return !llvm::all_of(macro.second, std::mem_fn(&Define::takesArguments)) &&
           llvm::any_of(prefixes,
                        [&](llvm::StringRef prefix) { return macro.first().starts_with(prefix); });
  });
}

} // namespace cutidy::frontend
