// Stands in for the commoner parts of the driver API where there is no toolkit.
#pragma once

#define __cuda_cuda_h__
#define CUDA_VERSION 13000
#define CUDAAPI
#define CUDA_CB

#include "../stand_ins/cutidy_linkage.h"

#include <stdint.h>
#include <stdlib.h>

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;

CUTIDY_BEGIN_C
// Each part uses the types of those before it.
// clang-format off
#include "driver/status.h"
#include "driver/devices.h"
#include "driver/execution.h"
#include "driver/memory.h"
#include "driver/textures.h"
// clang-format on
CUTIDY_END_C

#ifdef __cplusplus
// CUDA 12's form.
extern "C++" CUresult cuCtxCreate(CUcontext *context, unsigned flags, CUdevice device);
#endif
