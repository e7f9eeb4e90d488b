// Stands in for the old SDK's arithmetic on vector types.
#pragma once

#include <cuda_runtime.h>

#define CUTIDY_OPERATOR(op, Vector, Scalar)                                                        \
  __host__ __device__ Vector operator op(Vector, Vector);                                          \
  __host__ __device__ Vector operator op(Vector, Scalar);                                          \
  __host__ __device__ Vector operator op(Scalar, Vector);                                          \
  __host__ __device__ void operator op## = (Vector &, Vector);                                     \
  __host__ __device__ void operator op## = (Vector &, Scalar);
#define CUTIDY_VECTOR(Vector, Scalar)                                                              \
  CUTIDY_OPERATOR(+, Vector, Scalar)                                                               \
  CUTIDY_OPERATOR(-, Vector, Scalar)                                                               \
  CUTIDY_OPERATOR(*, Vector, Scalar)                                                               \
  CUTIDY_OPERATOR(/, Vector, Scalar)                                                               \
  __host__ __device__ Vector operator-(Vector);                                                    \
  __host__ __device__ Vector make_##Vector(Scalar);                                                \
  __host__ __device__ Scalar dot(Vector, Vector);                                                  \
  __host__ __device__ Scalar length(Vector);                                                       \
  __host__ __device__ Vector normalize(Vector);                                                    \
  __host__ __device__ Vector clamp(Vector, Scalar, Scalar);
CUTIDY_VECTOR(float2, float)
CUTIDY_VECTOR(float3, float)
CUTIDY_VECTOR(float4, float)
CUTIDY_VECTOR(int2, int)
CUTIDY_VECTOR(int3, int)
CUTIDY_VECTOR(int4, int)
#undef CUTIDY_VECTOR
#undef CUTIDY_OPERATOR

__host__ __device__ float3 cross(float3, float3);
__host__ __device__ float clamp(float, float, float);
