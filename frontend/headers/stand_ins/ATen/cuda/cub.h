// Stands in for ATen's sorts and sums, which run on the current stream.
#pragma once

#include "any_header.h"

namespace at::cuda::cub {
template <class Key, class Value>
void radix_sort_pairs(const Key *keys_in, Key *keys_out, const Value *values_in, Value *values_out,
                      int64_t count, bool descending = false, int64_t begin_bit = 0,
                      int64_t end_bit = sizeof(Key) * 8);
template <class Key>
void radix_sort_keys(const Key *keys_in, Key *keys_out, int64_t count, bool descending = false,
                     int64_t begin_bit = 0, int64_t end_bit = sizeof(Key) * 8);
template <class T>
void inclusive_sum(const T *in, T *out, int64_t count);
template <class T>
void exclusive_sum(const T *in, T *out, int64_t count);
} // namespace at::cuda::cub
