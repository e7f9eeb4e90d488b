// Clang's intrinsics include this header, for what came with compute capability 7.0.
#pragma once

template <class T>
__device__ unsigned __match_any_sync(unsigned lanes, T value);
template <class T>
__device__ unsigned __match_all_sync(unsigned lanes, T value, int *agreed);
__device__ void __nanosleep(unsigned nanoseconds);
