// Stands in for the profiler's marks and ranges.
#pragma once

#include "../cutidy_linkage.h"

#include <stdint.h>

CUTIDY_BEGIN_C
typedef uint64_t nvtxRangeId_t;
void nvtxMarkA(const char *text);
int nvtxRangePushA(const char *text);
int nvtxRangePop(void);
nvtxRangeId_t nvtxRangeStartA(const char *text);
void nvtxRangeEnd(nvtxRangeId_t range);
void nvtxNameOsThreadA(uint32_t thread, const char *name);
CUTIDY_END_C

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
