// Views of a tensor's elements that take one index for each dimension.
#pragma once

#include "array_ref.h"

namespace torch::headeronly {
template <class T>
struct DefaultPtrTraits {
  typedef T *PtrType;
};
template <class T>
struct RestrictPtrTraits {
  typedef T *__restrict__ PtrType;
};

#define CUTIDY_SHAPE                                                                               \
  class T, size_t N,                                                                               \
      template <class>                                                                             \
      class Traits = DefaultPtrTraits
namespace detail {
template <class Sizes, CUTIDY_SHAPE, class index_t = int64_t>
class TensorAccessorBase {
public:
  typedef typename Traits<T>::PtrType PtrType;
  Sizes sizes() const;
  Sizes strides() const;
  C10_HOST_DEVICE index_t size(index_t dim) const;
  C10_HOST_DEVICE index_t stride(index_t dim) const;
  C10_HOST_DEVICE PtrType data();
  C10_HOST_DEVICE const PtrType data() const;

protected:
  PtrType data_;
  const index_t *sizes_, *strides_;
};
template <class Sizes, CUTIDY_SHAPE, class index_t = int64_t>
class TensorAccessor : public TensorAccessorBase<Sizes, T, N, Traits, index_t> {
  using Row = TensorAccessor<Sizes, T, N - 1, Traits, index_t>;

public:
  C10_HOST_DEVICE TensorAccessor(T *data, const index_t *sizes, const index_t *strides);
  C10_HOST_DEVICE std::conditional_t<N == 1, T &, Row> operator[](index_t index);
  C10_HOST_DEVICE std::conditional_t<N == 1, const T &, const Row> operator[](index_t index) const;
};

template <class Check, CUTIDY_SHAPE, class index_t = int64_t>
class GenericPackedTensorAccessorBase {
public:
  typedef typename Traits<T>::PtrType PtrType;
  C10_HOST_DEVICE index_t size(index_t dim) const;
  C10_HOST_DEVICE index_t stride(index_t dim) const;
  C10_HOST_DEVICE PtrType data();
  C10_HOST_DEVICE const PtrType data() const;

protected:
  PtrType data_;
  index_t sizes_[N], strides_[N];
};
template <class Row, class Check, CUTIDY_SHAPE, class index_t = int64_t>
class GenericPackedTensorAccessor
    : public GenericPackedTensorAccessorBase<Check, T, N, Traits, index_t> {
public:
  GenericPackedTensorAccessor(T *data, const index_t *sizes, const index_t *strides);
  template <class Wide, class = std::enable_if_t<std::is_same_v<Wide, int64_t>>>
  GenericPackedTensorAccessor(T *data, const Wide *sizes, const Wide *strides);
  C10_DEVICE std::conditional_t<N == 1, T &, Row> operator[](index_t index);
  C10_DEVICE std::conditional_t<N == 1, const T &, const Row> operator[](index_t index) const;
  GenericPackedTensorAccessor transpose(index_t a, index_t b) const;
};
} // namespace detail
} // namespace torch::headeronly

namespace at {
using torch::headeronly::DefaultPtrTraits;
using torch::headeronly::RestrictPtrTraits;
namespace detail {
template <size_t N, class index_t>
struct IndexBoundsCheck;
}
template <CUTIDY_SHAPE, class index_t = int64_t>
using TensorAccessor =
    torch::headeronly::detail::TensorAccessor<IntArrayRef, T, N, Traits, index_t>;
template <CUTIDY_SHAPE, class index_t = int64_t>
using GenericPackedTensorAccessor = torch::headeronly::detail::GenericPackedTensorAccessor<
    TensorAccessor<T, N - 1, Traits, index_t>, detail::IndexBoundsCheck<N, index_t>, T, N, Traits,
    index_t>;
template <CUTIDY_SHAPE, class index_t = int64_t>
using PackedTensorAccessor = GenericPackedTensorAccessor<T, N, Traits, index_t>;
template <CUTIDY_SHAPE>
using PackedTensorAccessor32 = GenericPackedTensorAccessor<T, N, Traits, int32_t>;
template <CUTIDY_SHAPE>
using PackedTensorAccessor64 = GenericPackedTensorAccessor<T, N, Traits, int64_t>;
} // namespace at
