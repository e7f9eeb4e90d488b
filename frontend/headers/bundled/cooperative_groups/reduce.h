// Stands in for reductions and scans over a cooperative group.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

#define CUTIDY_OPERATION(name)                                                                     \
  template <class T>                                                                               \
  struct name {                                                                                    \
    __device__ T operator()(T a, T b) const;                                                       \
  };
CUTIDY_OPERATION(plus)
CUTIDY_OPERATION(less)
CUTIDY_OPERATION(greater)
CUTIDY_OPERATION(bit_and)
CUTIDY_OPERATION(bit_or)
CUTIDY_OPERATION(bit_xor)
#undef CUTIDY_OPERATION

#define CUTIDY_COLLECTIVE(name)                                                                    \
  template <class T, class Operation = plus<T>>                                                    \
  __device__ T name(const thread_group &group, T value, Operation operation = {});
CUTIDY_COLLECTIVE(reduce)
CUTIDY_COLLECTIVE(inclusive_scan)
CUTIDY_COLLECTIVE(exclusive_scan)
#undef CUTIDY_COLLECTIVE

} // namespace cooperative_groups
