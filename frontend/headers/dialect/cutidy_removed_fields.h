// Comes before the toolkit's headers. CUDA 13 dropped these fields of `cudaDeviceProp`, and they
// return beside one that it added. cutidy_removed_api.h undefines the macro.
#pragma clang system_header

#define hostNumaMultinodeIpcSupported                                                              \
  hostNumaMultinodeIpcSupported, clockRate, memoryClockRate, computeMode, deviceOverlap,           \
      kernelExecTimeoutEnabled, maxTexture1DLinear, singleToDoublePrecisionPerfRatio,              \
      cooperativeMultiDeviceLaunch
