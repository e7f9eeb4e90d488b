// Stands in for the profiler's names of the runtime's objects.
#pragma once

#include "nvToolsExt.h"
#include <cuda_runtime_api.h>

CUTIDY_BEGIN_C
void nvtxNameCudaDeviceA(int device, const char *name);
void nvtxNameCudaStreamA(cudaStream_t stream, const char *name);
void nvtxNameCudaEventA(cudaEvent_t event, const char *name);
CUTIDY_END_C
