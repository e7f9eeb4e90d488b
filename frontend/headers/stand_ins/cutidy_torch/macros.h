// PyTorch's version, and its macros that spell attributes and join tokens.
#pragma once

#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 10
#define TORCH_VERSION_PATCH 0
#define TORCH_VERSION "2.10.0"

#define C10_API
#define C10_CUDA_API
#define C10_EXPORT
#define C10_IMPORT
#define C10_HIDDEN
#define CAFFE2_API
#define TORCH_API
#define TORCH_CUDA_CPP_API
#define TORCH_CUDA_CU_API
#define TORCH_PYTHON_API

#ifdef __CUDACC__
#define C10_HOST __host__
#define C10_DEVICE __device__
#else
#define C10_HOST
#define C10_DEVICE
#endif
#define C10_HOST_DEVICE C10_HOST C10_DEVICE
#define C10_WARP_SIZE 32
#define C10_MAX_THREADS_PER_BLOCK(threads) ((threads) <= 1024 ? (threads) : 256)
#define C10_LAUNCH_BOUNDS_0 __launch_bounds__(256, 4)
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__(C10_MAX_THREADS_PER_BLOCK(threads))
#define C10_LAUNCH_BOUNDS_2(threads, blocks)                                                       \
  __launch_bounds__(C10_MAX_THREADS_PER_BLOCK(threads), blocks)
#define CUDA_KERNEL_ASSERT(condition) assert(condition);
#define CUDA_KERNEL_ASSERT_MSG(condition, message) assert(condition);

#define C10_LIKELY(condition) (__builtin_expect(static_cast<bool>(condition), 1))
#define C10_UNLIKELY(condition) (__builtin_expect(static_cast<bool>(condition), 0))
#define C10_ALWAYS_INLINE inline
#define C10_NOINLINE
#define C10_NODISCARD [[nodiscard]]
#define C10_UNUSED __attribute__((unused))
#define C10_RESTRICT __restrict
#define C10_DEPRECATED
#define C10_DEPRECATED_MESSAGE(message)
#define C10_DIAGNOSTIC_PUSH_AND_IGNORED_IF_DEFINED(warning)
#define C10_DIAGNOSTIC_POP()
#define C10_DISABLE_COPY_AND_ASSIGN(Class)                                                         \
  Class(const Class &) = delete;                                                                   \
  Class &operator=(const Class &) = delete
#define C10_CONCATENATE_IMPL(a, b) a##b
#define C10_CONCATENATE(a, b) C10_CONCATENATE_IMPL(a, b)
#define C10_STRINGIZE_IMPL(a) #a
#define C10_STRINGIZE(a) C10_STRINGIZE_IMPL(a)
#define C10_MACRO_EXPAND(a) a
#define C10_UID __COUNTER__
#define C10_ANONYMOUS_VARIABLE(name) C10_CONCATENATE(name, __COUNTER__)

namespace c10::cuda {}
namespace caffe2 {
using namespace c10;
}
namespace at {
using namespace c10;
namespace cuda {
using namespace c10::cuda;
}
} // namespace at
