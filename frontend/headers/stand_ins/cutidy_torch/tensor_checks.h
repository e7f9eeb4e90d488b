// ATen's functions that check an operator's arguments.
#pragma once

#include "tensor.h"

namespace at {
struct TensorArg {
  const Tensor &tensor;
  const char *name;
  int pos;
  TensorArg(const Tensor &tensor, const char *name, int pos);
  const Tensor *operator->() const;
  const Tensor &operator*() const;
};
struct TensorGeometryArg {
  TensorGeometryArg(TensorArg argument);
};
using CheckedFrom = const char *;

CUTIDY_FUNCTIONS(void, (CheckedFrom from, ArrayRef<TensorArg> tensors), checkAllSameGPU,
                 checkAllSameType, checkAllSameSize, checkAllSameNumel, checkAllContiguous,
                 checkAllDefined)
CUTIDY_FUNCTIONS(void, (CheckedFrom from, const TensorArg &a, const TensorArg &b), checkSameGPU,
                 checkSameType, checkSameSize, checkSameNumel)
CUTIDY_FUNCTIONS(void, (CheckedFrom from, const TensorGeometryArg &tensor, int64_t count), checkDim,
                 checkNumel)
void checkDimRange(CheckedFrom from, const TensorGeometryArg &tensor, int64_t start, int64_t end);
void checkSameDim(CheckedFrom from, const TensorGeometryArg &a, const TensorGeometryArg &b);
void checkContiguous(CheckedFrom from, const TensorGeometryArg &tensor);
void checkSize(CheckedFrom from, const TensorGeometryArg &tensor, IntArrayRef sizes);
void checkSize(CheckedFrom from, const TensorGeometryArg &tensor, int64_t dim, int64_t size);
void checkScalarType(CheckedFrom from, const TensorArg &tensor, ScalarType type);
void checkScalarTypes(CheckedFrom from, const TensorArg &tensor, ArrayRef<ScalarType> types);
void checkDefined(CheckedFrom from, const TensorArg &tensor);
void checkBackend(CheckedFrom from, ArrayRef<Tensor> tensors, Backend backend);
void checkDeviceType(CheckedFrom from, ArrayRef<Tensor> tensors, DeviceType type);
void checkLayout(CheckedFrom from, const Tensor &tensor, Layout layout);
void check_dim_size(const Tensor &tensor, int64_t rank, int64_t dim, int64_t size);
} // namespace at
