// Stands in for the header through which programs get CUB from ATen.
#pragma once

#include "cub.h"

#if __has_include(<cub/cub.cuh>)
#include <cub/cub.cuh>
#endif

#define CUB_WRAPPER(function, ...)                                                                 \
  do {                                                                                             \
    size_t temp_storage_bytes = 0;                                                                 \
    AT_CUDA_CHECK(function(nullptr, temp_storage_bytes, __VA_ARGS__));                             \
    auto temp_storage = c10::cuda::CUDACachingAllocator::get()->allocate(temp_storage_bytes);      \
    AT_CUDA_CHECK(function(temp_storage.get(), temp_storage_bytes, __VA_ARGS__));                  \
  } while (false)
