// Stands in for the profiler's controls.
#pragma once

#include "cuda_runtime_api.h"

CUTIDY_BEGIN_C
cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);
CUTIDY_END_C
