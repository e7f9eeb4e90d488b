// Comes before every CUDA file: what nvcc provides and Clang does not.
#pragma once
#pragma clang system_header

#include <cutidy_removed_fields.h>

#include <__clang_cuda_runtime_wrapper.h>

#include <math.h>
#include <time.h>

// Clang drops the real attribute, and the variable would pass for plain device memory.
#undef __managed__
#define __managed__ __attribute__((device, annotate("managed")))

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
