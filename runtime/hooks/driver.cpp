#include "runtime/hooks/driver.h"

#include "runtime/hooks/runtime.h"

#include <cuda.h>

#include <dlfcn.h>

namespace cutidy::runtime::driver {
namespace {

template <class Function>
Function *find(const char *name) {
  void *library = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  return library == nullptr ? nullptr : reinterpret_cast<Function *>(dlsym(library, name));
}

template <class Handle>
ParameterSizes askEach(CUresult (*query)(Handle, size_t, size_t *, size_t *), const void *kernel) {
  if (query == nullptr)
    return std::nullopt;
  std::vector<std::size_t> sizes;
  std::size_t offset = 0;
  std::size_t size = 0;
  CUresult status = CUDA_SUCCESS;
  auto *handle = static_cast<Handle>(pointerTo(addressOf(kernel)));
  while ((status = query(handle, sizes.size(), &offset, &size)) == CUDA_SUCCESS)
    sizes.push_back(size);
  // CUDA_ERROR_INVALID_VALUE means that we are past the last parameter. The wrong kind of handle
  // gives a different error.
  return status == CUDA_ERROR_INVALID_VALUE ? ParameterSizes(std::move(sizes)) : std::nullopt;
}

} // namespace

ParameterSizes parameterSizes(const void *kernel) {
  const Inside inside;
  static auto *const ofKernel = find<decltype(cuKernelGetParamInfo)>("cuKernelGetParamInfo");
  static auto *const ofFunction = find<decltype(cuFuncGetParamInfo)>("cuFuncGetParamInfo");
  ParameterSizes sizes = askEach(ofKernel, kernel);
  return sizes ? sizes : askEach(ofFunction, kernel);
}

bool synchronize() {
  const Inside inside;
  auto *wait = find<CUresult()>("cuCtxSynchronize");
  const CUresult status = wait == nullptr ? CUDA_SUCCESS : wait();
  return status == CUDA_SUCCESS || status == CUDA_ERROR_INVALID_CONTEXT ||
         status == CUDA_ERROR_NOT_INITIALIZED;
}

bool copyToHost(void *to, Address from, std::size_t bytes) {
  const Inside inside;
  auto *copy = find<decltype(cuMemcpy)>("cuMemcpy");
  return copy != nullptr && copy(addressOf(to), from, bytes) == CUDA_SUCCESS;
}

} // namespace cutidy::runtime::driver
