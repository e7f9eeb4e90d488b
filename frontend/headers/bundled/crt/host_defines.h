// CUDA's qualifiers: attributes in a CUDA file, and nothing in C and C++.
#pragma once
#define __HOST_DEFINES_H__

#ifdef __CUDA__
#define CUTIDY_IN_CUDA(...) __attribute__((__VA_ARGS__))
#else
#define CUTIDY_IN_CUDA(...)
#endif

#define __host__ CUTIDY_IN_CUDA(host)
#define __device__ CUTIDY_IN_CUDA(device)
#define __global__ CUTIDY_IN_CUDA(global)
#define __shared__ CUTIDY_IN_CUDA(shared)
#define __constant__ CUTIDY_IN_CUDA(constant)
#define __managed__ CUTIDY_IN_CUDA(device)
#define __launch_bounds__(...) CUTIDY_IN_CUDA(launch_bounds(__VA_ARGS__))
#define __forceinline__ __inline__ __attribute__((always_inline))
#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif
#define __builtin_align__(bytes) __align__(bytes)

// These guide only the generation of code.
#define __block_size__(...)
#define __cluster_dims__(...) CUTIDY_IN_CUDA(cluster_dims(__VA_ARGS__))
#define __maxnreg__(count)
#define __grid_constant__
#define __inline_hint__
#define __nv_pure__
#define __device_builtin__
#define __cudart_builtin__
#define CUDARTAPI
#define CUDART_CB
