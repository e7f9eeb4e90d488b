// Stands in for cuRAND's generators.
#pragma once
#define CURAND_H_

#include "cutidy_linkage.h"

#include <cuda_runtime.h>

CUTIDY_BEGIN_C
typedef struct curandGenerator_st *curandGenerator_t;
typedef enum curandStatus {
  CURAND_STATUS_SUCCESS,
  CURAND_STATUS_VERSION_MISMATCH = 100,
  CURAND_STATUS_NOT_INITIALIZED,
  CURAND_STATUS_ALLOCATION_FAILED,
  CURAND_STATUS_TYPE_ERROR,
  CURAND_STATUS_OUT_OF_RANGE,
  CURAND_STATUS_LENGTH_NOT_MULTIPLE,
  CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
  CURAND_STATUS_LAUNCH_FAILURE = 201,
  CURAND_STATUS_PREEXISTING_FAILURE,
  CURAND_STATUS_INITIALIZATION_FAILED,
  CURAND_STATUS_ARCH_MISMATCH,
  CURAND_STATUS_INTERNAL_ERROR = 999
} curandStatus_t;
typedef enum curandRngType {
  CURAND_RNG_TEST,
  CURAND_RNG_PSEUDO_DEFAULT = 100,
  CURAND_RNG_PSEUDO_XORWOW,
  CURAND_RNG_PSEUDO_MRG32K3A = 121,
  CURAND_RNG_PSEUDO_MTGP32 = 141,
  CURAND_RNG_PSEUDO_MT19937,
  CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
  CURAND_RNG_QUASI_DEFAULT = 200,
  CURAND_RNG_QUASI_SOBOL32,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL32,
  CURAND_RNG_QUASI_SOBOL64,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL64
} curandRngType_t;
typedef enum curandOrdering {
  CURAND_ORDERING_PSEUDO_BEST = 100,
  CURAND_ORDERING_PSEUDO_DEFAULT,
  CURAND_ORDERING_PSEUDO_SEEDED,
  CURAND_ORDERING_PSEUDO_LEGACY,
  CURAND_ORDERING_PSEUDO_DYNAMIC,
  CURAND_ORDERING_QUASI_DEFAULT = 201
} curandOrdering_t;

curandStatus_t curandCreateGenerator(curandGenerator_t *out, curandRngType_t kind);
curandStatus_t curandCreateGeneratorHost(curandGenerator_t *out, curandRngType_t kind);

#define CUTIDY_RAND(name, ...) curandStatus_t curand##name(curandGenerator_t, ##__VA_ARGS__);
CUTIDY_RAND(DestroyGenerator)
CUTIDY_RAND(SetStream, cudaStream_t stream)
CUTIDY_RAND(SetPseudoRandomGeneratorSeed, unsigned long long seed)
CUTIDY_RAND(SetGeneratorOffset, unsigned long long offset)
CUTIDY_RAND(SetGeneratorOrdering, curandOrdering_t ordering)
CUTIDY_RAND(SetQuasiRandomGeneratorDimensions, unsigned dimensions)
CUTIDY_RAND(GenerateSeeds)
CUTIDY_RAND(Generate, unsigned *out, size_t count)
CUTIDY_RAND(GenerateLongLong, unsigned long long *out, size_t count)
CUTIDY_RAND(GeneratePoisson, unsigned *out, size_t count, double mean)
CUTIDY_RAND(GenerateUniform, float *out, size_t count)
CUTIDY_RAND(GenerateUniformDouble, double *out, size_t count)
CUTIDY_RAND(GenerateNormal, float *out, size_t count, float mean, float deviation)
CUTIDY_RAND(GenerateNormalDouble, double *out, size_t count, double mean, double deviation)
CUTIDY_RAND(GenerateLogNormal, float *out, size_t count, float mean, float deviation)
CUTIDY_RAND(GenerateLogNormalDouble, double *out, size_t count, double mean, double deviation)
#undef CUTIDY_RAND
CUTIDY_END_C
