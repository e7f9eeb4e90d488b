// Stands in for the shape of a tensor as a kernel takes it.
#pragma once

#include "../any_header.h"

#define MAX_TENSORINFO_DIMS 25

namespace at::cuda::detail {
template <class T, class Index>
struct TensorInfo {
  TensorInfo();
  TensorInfo(T *data, int dims, Index *sizes, Index *strides);
  void reduceDim(int dim);
  int collapseDims(int except = -1);
  C10_HOST_DEVICE bool isContiguous() const;

  T *data;
  Index sizes[MAX_TENSORINFO_DIMS], strides[MAX_TENSORINFO_DIMS];
  int dims;
};
template <class T, class Index, int Dims>
struct IndexToOffset {
  static C10_HOST_DEVICE Index get(Index linear, const TensorInfo<T, Index> &info);
};
} // namespace at::cuda::detail
