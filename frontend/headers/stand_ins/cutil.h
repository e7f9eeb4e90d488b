// Stands in for the helper library of NVIDIA's old SDK. Each macro keeps the call that it wraps.
#pragma once

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CUDA_SAFE_CALL(call) (call)
#define CUDA_SAFE_CALL_NO_SYNC(call) (call)
#define CU_SAFE_CALL(call) (call)
#define CU_SAFE_CALL_NO_SYNC(call) (call)
#define CUFFT_SAFE_CALL(call) (call)
#define CUT_SAFE_CALL(call) (call)
#define CUT_SAFE_MALLOC(call) (call)
#define CUT_CONDITION(condition) ((void)(condition))
#define CUT_CHECK_ERROR(message) ((void)cudaGetLastError())
#define CUT_DEVICE_INIT(...) ((void)cudaSetDevice(0))
#define CUT_EXIT(argc, argv) exit(0)

#ifdef __cplusplus
extern "C" {
#endif

typedef enum CUTBoolean { CUTFalse = 0, CUTTrue = 1 } CUTBoolean;

CUTBoolean cutCreateTimer(unsigned int *timer);
CUTBoolean cutDeleteTimer(unsigned int timer);
CUTBoolean cutStartTimer(unsigned int timer);
CUTBoolean cutStopTimer(unsigned int timer);
CUTBoolean cutResetTimer(unsigned int timer);
float cutGetTimerValue(unsigned int timer);
float cutGetAverageTimerValue(unsigned int timer);

CUTBoolean cutCheckCmdLineFlag(int argc, const char **argv, const char *name);
CUTBoolean cutGetCmdLineArgumenti(int argc, const char **argv, const char *name, int *value);
CUTBoolean cutGetCmdLineArgumentf(int argc, const char **argv, const char *name, float *value);
CUTBoolean cutGetCmdLineArgumentstr(int argc, const char **argv, const char *name, char **value);
char *cutFindFilePath(const char *name, const char *program);
void cutFree(void *data);

CUTBoolean cutComparef(const float *expected, const float *actual, unsigned int count);
CUTBoolean cutComparei(const int *expected, const int *actual, unsigned int count);
CUTBoolean cutComparefe(const float *expected, const float *actual, unsigned int count,
                        float tolerance);
CUTBoolean cutCompareL2fe(const float *expected, const float *actual, unsigned int count,
                          float tolerance);

#ifdef __cplusplus
}
#endif
