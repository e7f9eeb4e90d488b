// Stands in for the pseudo-random generators that kernels use.
#pragma once
#define CURAND_KERNEL_H_

#include "curand.h"

// Programs only allocate a state, so only its size matters.
#define CUTIDY_GENERATOR(name, bytes, alignment)                                                   \
  typedef struct __align__(alignment) name {                                                       \
    unsigned reserved[bytes / 4];                                                                  \
  } name##_t;                                                                                      \
  __device__ void curand_init(unsigned long long seed, unsigned long long sequence,                \
                              unsigned long long offset, name *);                                  \
  __device__ void skipahead(unsigned long long steps, name *);                                     \
  __device__ unsigned curand(name *);                                                              \
  __device__ float curand_uniform(name *);                                                         \
  __device__ double curand_uniform_double(name *);                                                 \
  __device__ float curand_normal(name *);                                                          \
  __device__ float2 curand_normal2(name *);                                                        \
  __device__ double curand_normal_double(name *);                                                  \
  __device__ double2 curand_normal2_double(name *);                                                \
  __device__ float curand_log_normal(name *, float mean, float deviation);                         \
  __device__ unsigned curand_poisson(name *, double mean);
CUTIDY_GENERATOR(curandStateXORWOW, 48, 8)
CUTIDY_GENERATOR(curandStateMRG32k3a, 48, 8)
CUTIDY_GENERATOR(curandStatePhilox4_32_10, 64, 16)
#undef CUTIDY_GENERATOR
typedef curandStateXORWOW curandState, curandState_t;

__device__ uint4 curand4(curandStatePhilox4_32_10 *);
__device__ float4 curand_uniform4(curandStatePhilox4_32_10 *);
__device__ float4 curand_normal4(curandStatePhilox4_32_10 *);
