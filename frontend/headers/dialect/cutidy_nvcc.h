// Comes before every CUDA file: what nvcc provides and Clang does not.
#pragma once
#pragma clang system_header

#include <cutidy_removed_fields.h>

// Clang's wrapper includes a header of cuRAND that nvcc does not. Keep it out, since it takes names
// that programs use for themselves, such as `THREAD_NUM` and `nv`.
#define CURAND_MTGP32_KERNEL_H
#include <__clang_cuda_runtime_wrapper.h>
#undef CURAND_MTGP32_KERNEL_H

#include <math.h>
#include <time.h>

// Clang drops the real attribute, and the variable would pass for plain device memory.
#undef __managed__
#define __managed__ __attribute__((device, annotate("managed")))

// A launch may leave out its block, as in `k<<<grid>>>(p)`, when the kernel has a `__block_size__`.
// The function has no definition, so the analysis takes the block's size as unknown.
dim3 __cutidy_declared_block();
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3 = __cutidy_declared_block(), size_t,
                                                void *);

// The front end sets the first two to 1 for the lambdas that they describe: see lambda_traits.h.
template <class T>
struct __cutidy_lambda {
  enum { __on_device = 0, __on_both = 0, __largest = 1 };
};
#define __nv_is_extended_device_lambda_closure_type(...)                                           \
  (__cutidy_lambda<__VA_ARGS__>::__on_device != 0)
#define __nv_is_extended_host_device_lambda_closure_type(...)                                      \
  (__cutidy_lambda<__VA_ARGS__>::__on_both != 0)
// Unlike nvcc, Clang always knows a device lambda's return type on the host.
#define __nv_is_extended_device_lambda_with_preserved_return_type(...)                             \
  __nv_is_extended_device_lambda_closure_type(__VA_ARGS__)

// nvcc's cuda_runtime.h brings these.
#ifdef __CUDACC_EXTENDED_LAMBDA__
#include <functional>
#include <utility>
#endif

// As general as can be, so that a `min` of the project's or of `std` is the better match.
#if !defined(min) && !defined(max)
template <class A, class B>
inline __decltype(A() * B() * 1) min(A a, B b) {
  return b < a ? b : a;
}
template <class A, class B>
inline __decltype(A() * B() * 1) max(A a, B b) {
  return a < b ? b : a;
}
#endif

#if CUDART_VERSION < 13000
// Early releases take `const T *`, in which nvcc lets T be a function and Clang does not.
#define CUTIDY_LAUNCH(name)                                                                        \
  template <class... Parameters>                                                                   \
  cudaError_t name(void (*kernel)(Parameters...), dim3 grid, dim3 block, void **arguments,         \
                   size_t shared = 0, cudaStream_t stream = 0);
CUTIDY_LAUNCH(cudaLaunchKernel)
CUTIDY_LAUNCH(cudaLaunchCooperativeKernel)
#undef CUTIDY_LAUNCH
#endif

// Loads and stores with cache hints. Clang has only some, and for only some types.
#define CUTIDY_LOAD(name)                                                                          \
  template <class T>                                                                               \
  __device__ T name(const T *from) {                                                               \
    return *from;                                                                                  \
  }
#define CUTIDY_STORE(name)                                                                         \
  template <class T, class Value>                                                                  \
  __device__ void name(T *to, Value value) {                                                       \
    *to = value;                                                                                   \
  }
CUTIDY_LOAD(__ldca)
CUTIDY_LOAD(__ldcg)
CUTIDY_LOAD(__ldcs)
CUTIDY_LOAD(__ldcv)
CUTIDY_LOAD(__ldlu)
CUTIDY_STORE(__stcg)
CUTIDY_STORE(__stcs)
CUTIDY_STORE(__stwb)
CUTIDY_STORE(__stwt)
#undef CUTIDY_LOAD
#undef CUTIDY_STORE

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};
#define CUTIDY_ATOMIC(name)                                                                        \
  template <class T, class Value>                                                                  \
  __device__ T __nv_atomic_##name(T *at, Value value, int order, int scope = 0);
CUTIDY_ATOMIC(add)
CUTIDY_ATOMIC(sub)
CUTIDY_ATOMIC(fetch_add)
CUTIDY_ATOMIC(fetch_sub)
CUTIDY_ATOMIC(fetch_and)
CUTIDY_ATOMIC(fetch_or)
CUTIDY_ATOMIC(fetch_xor)
CUTIDY_ATOMIC(fetch_min)
CUTIDY_ATOMIC(fetch_max)
CUTIDY_ATOMIC(exchange_n)
CUTIDY_ATOMIC(store_n)
#undef CUTIDY_ATOMIC
template <class T>
__device__ T __nv_atomic_load_n(T *at, int order, int scope = 0);
__device__ void __nv_atomic_thread_fence(int order, int scope = 0);

#include <cutidy_texture_references.h>
