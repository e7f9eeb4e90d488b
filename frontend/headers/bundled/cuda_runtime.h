// Stands in for the runtime's whole API where there is no toolkit.
#pragma once
#define __CUDA_RUNTIME_H__

#include "cuda_runtime_api.h"
#include "library_types.h"
#include "vector_functions.h"

struct cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth);
struct cudaPos make_cudaPos(size_t x, size_t y, size_t z);
struct cudaPitchedPtr make_cudaPitchedPtr(void *data, size_t pitch, size_t width, size_t height);

#ifdef __cplusplus
extern "C++" {
#include "runtime/cuda_12.h"
#include "runtime/overloads.h"
}
#endif
