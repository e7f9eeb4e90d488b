#include "frontend/project/early_headers.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cutidy::frontend {
namespace {

constexpr llvm::StringRef costlyHeaders =
    "cuda_runtime.h iostream fstream sstream string vector algorithm memory map unordered_map set "
    "functional random chrono thread mutex complex iomanip numeric cuda_fp16.h cuda_bf16.h "
    "cublas_v2.h cusparse.h cusolverDn.h curand_kernel.h cooperative_groups.h "
    "thrust/device_vector.h thrust/host_vector.h thrust/device_ptr.h thrust/sort.h thrust/reduce.h "
    "thrust/scan.h thrust/transform.h cub/cub.cuh";

constexpr llvm::StringRef configurationPrefixes =
    "_GLIBCXX _GNU_ _POSIX_ _XOPEN_ _DEFAULT_SOURCE _BSD_ _FILE_OFFSET_ _LARGEFILE __STDC_ __CUDA "
    "__NV _CG_ _CCCL _LIBCUDACXX CCCL_ THRUST_ CUB_ CUDA_API_ CUDA_NO_ CUDA_FORCE_ CUDA_ENABLE_ "
    "DISABLE_CU QUALIFIERS";

} // namespace

std::vector<std::string> chooseEarlyHeaders(const std::set<std::string> &included) {
  std::vector<std::string> early;
  for (const llvm::StringRef header : llvm::split(costlyHeaders, ' '))
    if (included.contains(header.str()))
      early.push_back(header.str());
  return early;
}

bool configuresLibraries(const SourceScan &scan) {
  static const auto prefixes = llvm::to_vector(llvm::split(configurationPrefixes, ' '));
  return llvm::any_of(scan.macros.keys(), [](llvm::StringRef macro) {
    return llvm::any_of(prefixes,
                        [&](llvm::StringRef prefix) { return macro.starts_with(prefix); });
  });
}

} // namespace cutidy::frontend
