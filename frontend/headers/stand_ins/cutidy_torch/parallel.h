// ATen's loops over the host's threads.
#pragma once

#include "../cutidy_each.h"

#include <cstdint>

namespace at {
CUTIDY_FUNCTIONS(int, (), get_num_threads, get_thread_num)
void set_num_threads(int count);
bool in_parallel_region();
int64_t divup(int64_t total, int64_t part);
namespace internal {
constexpr int64_t GRAIN_SIZE = 32768;
}
template <class F>
void parallel_for(int64_t begin, int64_t end, int64_t grain_size, const F &body) {
  body(begin, end);
}
} // namespace at
