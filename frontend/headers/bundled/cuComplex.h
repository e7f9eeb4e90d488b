// Stands in for the libraries' complex numbers.
#pragma once
#define CU_COMPLEX_H_

#include "../stand_ins/cutidy_linkage.h"
#include "vector_types.h"

#include <math.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define CUTIDY_COMPLEX(Complex, Real, f)                                                           \
  __host__ __device__ Complex make_##Complex(Real real, Real imaginary);                           \
  __host__ __device__ Real cuCreal##f(Complex a);                                                  \
  __host__ __device__ Real cuCimag##f(Complex a);                                                  \
  __host__ __device__ Real cuCabs##f(Complex a);                                                   \
  __host__ __device__ Complex cuConj##f(Complex a);                                                \
  __host__ __device__ Complex cuCadd##f(Complex a, Complex b);                                     \
  __host__ __device__ Complex cuCsub##f(Complex a, Complex b);                                     \
  __host__ __device__ Complex cuCmul##f(Complex a, Complex b);                                     \
  __host__ __device__ Complex cuCdiv##f(Complex a, Complex b);                                     \
  __host__ __device__ Complex cuCfma##f(Complex a, Complex b, Complex c);
CUTIDY_BEGIN_C
CUTIDY_COMPLEX(cuFloatComplex, float, f)
CUTIDY_COMPLEX(cuDoubleComplex, double, )
__host__ __device__ cuComplex make_cuComplex(float real, float imaginary);
__host__ __device__ cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a);
__host__ __device__ cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a);
CUTIDY_END_C
#undef CUTIDY_COMPLEX
