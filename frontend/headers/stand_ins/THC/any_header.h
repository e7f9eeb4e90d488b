// Stands in for THC, which PyTorch 1.11 dropped.
#pragma once

#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDACachingAllocator.h>

struct THCState;
cudaStream_t THCState_getCurrentStream(THCState *state);
cublasHandle_t THCState_getCurrentBlasHandle(THCState *state);
void *THCudaMalloc(THCState *state, size_t bytes);
void THCudaFree(THCState *state, void *memory);

#define THCudaCheck(call) C10_CUDA_CHECK(call)
#define THCudaCheckWarn(call) C10_CUDA_CHECK_WARN(call)
#define THCublasCheck(call) TORCH_CUDABLAS_CHECK(call)
#define THAssert(condition) AT_ASSERT(condition)
#define THArgCheck(...) AT_ASSERT(__VA_ARGS__)
#define THError(...) AT_ERROR(__VA_ARGS__)
