#include "frontend/project/early_headers.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <functional>

namespace cutidy::frontend {
namespace {

// Files share a prefix up to the first header that they differ in, so the costliest come first.
// C's headers cost little, but files name them in every order, ahead of a header that they share.
constexpr llvm::StringRef costlyHeaders =
    "ATen/ATen.h torch/custom_class.h torch/csrc/autograd/custom_function.h torch/all.h "
    "torch/extension.h torch/script.h c10/cuda/CUDAStream.h ATen/cuda/CUDAContext.h "
    "c10/cuda/CUDAGuard.h glm/glm.hpp glm/gtc/type_ptr.hpp "
    "cuda_runtime.h thrust/device_vector.h cub/cub.cuh thrust/sort.h "
    "cooperative_groups/reduce.h cuda/barrier cuda/pipeline cuda/atomic fstream iostream sstream "
    "vector algorithm string cooperative_groups.h cublas_v2.h cusparse.h cusolverDn.h cuda_bf16.h "
    "cuda_fp16.h mma.h curand_kernel.h memory map unordered_map set functional random chrono "
    "thread mutex complex iomanip numeric regex filesystem";
constexpr llvm::StringRef cHeaders = "assert.h stdint.h math.h stdlib.h string.h";

// Each of these reads most of the files that thrust/device_vector.h does, which takes seconds. With
// that header first, they are read once for all.
constexpr llvm::StringRef builtOnThrust =
    "cub/cub.cuh thrust/copy.h thrust/device_ptr.h thrust/execution_policy.h thrust/extrema.h "
    "thrust/host_vector.h thrust/reduce.h thrust/scan.h thrust/sort.h thrust/transform.h";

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

bool among(llvm::StringRef names, llvm::StringRef name) {
  return llvm::is_contained(llvm::split(names, ' '), name);
}

} // namespace

std::vector<std::string> chooseEarlyHeaders(const std::set<std::string> &included) {
  std::set<std::string> needed = included;
  for (const auto &[umbrella, part] : umbrellaHeaders)
    if (needed.contains(umbrella))
      needed.insert(part);
  // A part of ATen, such as ATen/core/Tensor.h, costs most of what the whole does.
  if (llvm::any_of(included, [](llvm::StringRef name) { return name.starts_with("ATen/"); }))
    needed.insert("ATen/ATen.h");
  if (llvm::any_of(included, std::bind_front(among, builtOnThrust)))
    needed.insert("thrust/device_vector.h");
  std::vector<std::string> early;
  for (const llvm::StringRef list : {costlyHeaders, cHeaders})
    for (const llvm::StringRef header : llvm::split(list, ' '))
      if (needed.contains(header.str()))
        early.push_back(header.str());
  return early;
}

bool isEarlyCHeader(llvm::StringRef header) {
  return among(cHeaders, header);
}

bool isGivenToCudaFiles(llvm::StringRef header) {
  return among(
      "cmath cstdlib cuda.h cuda_runtime.h cuda_runtime_api.h math.h stdlib.h string.h time.h",
      header);
}

void dropRepeats(ParseJob &job) {
  const bool hasString = llvm::any_of(job.earlyHeaders, [&](const std::string &header) {
    return among("fstream iostream sstream string", header);
  });
  std::erase_if(job.opening, [&](const LeadingHeader &header) {
    return llvm::is_contained(job.earlyHeaders, header.name) ||
           (hasString && among("cstdio cstdlib stdio.h", header.name)) ||
           (job.language == Language::Cuda && isGivenToCudaFiles(header.name));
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
