// Stands in for the later spelling of the old SDK's helpers.
#pragma once

#include "cutil.h"

#define cutilSafeCall(call) (call)
#define cutilSafeCallNoSync(call) (call)
#define cutilDrvSafeCall(call) (call)
#define cutilDrvSafeCallNoSync(call) (call)
#define cufftSafeCall(call) (call)
#define cutilCheckError(call) (call)
#define cutilSafeMalloc(call) (call)
#define cutilCondition(condition) ((void)(condition))
#define cutilCheckMsg(message) ((void)cudaGetLastError())
#define cutilSafeThreadSync() cudaDeviceSynchronize()
#define cutilDeviceSynchronize() cudaDeviceSynchronize()
#define cutilDeviceReset() cudaDeviceReset()
#define cutilExit(argc, argv) exit(0)

int cutilDeviceInit(int argc, char **argv);
int cutGetMaxGflopsDeviceId(void);
