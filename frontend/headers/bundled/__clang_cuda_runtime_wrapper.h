// Comes before Clang's header of this name in the search, and takes its place: that one works on
// the inner parts of a toolkit. Clang's own device functions and mathematics serve as they are.
#pragma once

// clang-format off
// Before <cmath>, whose constexpr functions could not be overloaded for the device afterwards.
#include <__clang_cuda_math_forward_declares.h>

#define __CUDACC__
#include <climits>
#include <cmath>
#include <cstdlib>
#include <stdlib.h>
#include <string.h>

#include "cuda.h"
#include <cuda_runtime.h>

#define _NV_RSQRT_SPECIFIER
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 42)
#undef _NV_RSQRT_SPECIFIER
#define _NV_RSQRT_SPECIFIER noexcept
#endif

#include <__clang_cuda_builtin_vars.h>
#include <__clang_cuda_libdevice_declares.h>
#include <__clang_cuda_device_functions.h>
#include <__clang_cuda_math.h>
#include "device/library.h"
#include "device/atomics.h"
#include "device/textures.h"
#include <__clang_cuda_cmath.h>
#include <__clang_cuda_intrinsics.h>
#include <__clang_cuda_complex_builtins.h>
// clang-format on

// What Clang turns the settings between <<< and >>> into.
extern "C" unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0,
                                                void *stream = 0);
