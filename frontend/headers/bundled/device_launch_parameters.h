// A CUDA file has the built-in variables already. Editors' templates include this in other files.
#pragma once

#include "vector_types.h"

#ifndef __CUDA__
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;
#endif
