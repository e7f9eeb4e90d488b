// Stands in for the functions that describe a tensor to a kernel.
#pragma once

#include "TensorInfo.cuh"

namespace at::native {
bool canUse32BitIndexMath(const TensorBase &tensor, int64_t most = INT32_MAX);
}
namespace at::cuda::detail {
using native::canUse32BitIndexMath;
template <class T, class Index>
TensorInfo<T, Index> getTensorInfo(const TensorBase &tensor);
} // namespace at::cuda::detail
