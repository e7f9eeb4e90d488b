// The tensor class, and the functions of namespace `at` that compute with it.
#pragma once

#include "accessors.h"
#include "generator.h"
#include "modes.h"
#include "options.h"

#include <tuple>

namespace c10 {
struct TensorImpl;
}
namespace torch::autograd {
struct Node;
}

namespace at {
class Tensor;
using TensorList = ArrayRef<Tensor>;
using ITensorListRef = IListRef<Tensor>;
namespace indexing {
struct TensorIndex;
}
namespace Reduction {
enum Reduction { None, Mean, Sum };
}

class DeprecatedTypeProperties {
public:
  CUTIDY_CONST_METHODS(bool, (), is_cuda, is_sparse)
  CUTIDY_CONST_METHODS(bool, (const DeprecatedTypeProperties &other), operator==, operator!=)
  ScalarType scalarType() const;
  DeviceType device_type() const;
  Backend backend() const;
  caffe2::TypeMeta typeMeta() const;
  std::string toString() const;
  DeprecatedTypeProperties &toScalarType(ScalarType type) const;
  TensorOptions options(int16_t device_index = -1) const;
  operator TensorOptions() const;
};
std::ostream &operator<<(std::ostream &out, const DeprecatedTypeProperties &type);

CUTIDY_FUNCTIONS(DeprecatedTypeProperties &, (ScalarType type), CPU, CUDA)

class TensorBase {
public:
  TensorBase();
  TensorBase(const TensorBase &other);
  TensorBase(TensorBase &&other) noexcept;
  TensorBase &operator=(const TensorBase &other) &;
  TensorBase &operator=(TensorBase &&other) & noexcept;
  ~TensorBase();

  CUTIDY_CONST_METHODS(int64_t, (), dim, ndimension, numel, storage_offset, element_size, _version)
  CUTIDY_CONST_METHODS(int64_t, (int64_t dim), size, stride)
  CUTIDY_CONST_METHODS(IntArrayRef, (), sizes, strides)
  CUTIDY_CONST_METHODS(size_t, (), nbytes, itemsize, use_count)
  CUTIDY_CONST_METHODS(SymInt, (int64_t dim), sym_size, sym_stride)
  CUTIDY_CONST_METHODS(SymIntArrayRef, (), sym_sizes, sym_strides)
  SymInt sym_numel() const;
  CUTIDY_CONST_METHODS(bool, (), defined, is_cpu, is_cuda, is_hip, is_xpu, is_xla, is_mps, is_meta,
                       is_sparse, is_sparse_csr, is_privateuseone, is_mkldnn, is_quantized,
                       is_nested, is_inference, is_complex, is_floating_point, is_signed, is_conj,
                       is_neg, is_leaf, is_view, is_non_overlapping_and_dense, has_storage,
                       has_names, requires_grad)
  CUTIDY_CONST_METHODS(bool, (const TensorBase &other), is_same, is_alias_of)
  bool is_contiguous(MemoryFormat memory_format = MemoryFormat::Contiguous) const;
  TensorBase contiguous(MemoryFormat memory_format = MemoryFormat::Contiguous) const;
  MemoryFormat suggest_memory_format(bool exact = false) const;
  ScalarType scalar_type() const;
  caffe2::TypeMeta dtype() const;
  Layout layout() const;
  Device device() const;
  DeviceIndex get_device() const;
  TensorOptions options() const;
  DispatchKeySet key_set() const;
  const Storage &storage() const;
  TensorImpl *unsafeGetTensorImpl() const;
  const std::shared_ptr<torch::autograd::Node> &grad_fn() const;
  std::string toString() const;
  void print() const;
  void reset();

  CUTIDY_CONST_METHODS(void *, (), data_ptr, mutable_data_ptr)
  const void *const_data_ptr() const;
  template <class T>
  T *data_ptr() const;
  template <class T>
  T *mutable_data_ptr() const;
  template <class T>
  const T *const_data_ptr() const;
  template <class T, size_t N>
  TensorAccessor<T, N> accessor() const &;
  template <CUTIDY_SHAPE, class index_t = int64_t>
  GenericPackedTensorAccessor<T, N, Traits, index_t> generic_packed_accessor() const &;
  template <CUTIDY_SHAPE>
  PackedTensorAccessor32<T, N, Traits> packed_accessor32() const &;
  template <CUTIDY_SHAPE>
  PackedTensorAccessor64<T, N, Traits> packed_accessor64() const &;

protected:
  TensorImpl *impl_;
};

// A comma in a type would end a macro's argument.
namespace cutidy_results {
using Two = std::tuple<Tensor, Tensor>;
using Three = std::tuple<Tensor, Tensor, Tensor>;
using TwoGiven = std::tuple<Tensor &, Tensor &>;
} // namespace cutidy_results

class Tensor : public TensorBase {
public:
  Tensor();
  Tensor(const Tensor &other);
  Tensor(Tensor &&other) noexcept;
  explicit Tensor(const TensorBase &other);
  Tensor(TensorBase &&other);
  ~Tensor();
  Tensor &operator=(const Tensor &other) & noexcept;
  Tensor &operator=(Tensor &&other) & noexcept;
  // On a temporary, such as `t[0]`, these write the elements.
  Tensor &operator=(const Scalar &value) &&;
  Tensor &operator=(const Tensor &other) &&;
  Tensor &operator=(Tensor &&other) &&;

  Tensor contiguous(MemoryFormat memory_format = MemoryFormat::Contiguous) const;
  MaybeOwned<Tensor> expect_contiguous(MemoryFormat format = MemoryFormat::Contiguous) const &;
  CUTIDY_CONST_METHODS(Tensor, (), cpu, cuda, conj, data, tensor_data,
                       variable_data, operator-, operator~)
  DeprecatedTypeProperties &type() const;
  Tensor toType(ScalarType type) const;
  Tensor to(caffe2::TypeMeta dtype, bool non_blocking = false, bool copy = false) const;
  Tensor to(Device device, caffe2::TypeMeta dtype, bool non_blocking = false,
            bool copy = false) const;
  bool is_variable() const;
  template <class T>
  T *data() const;
  template <class T>
  T item() const;
  template <CUTIDY_SHAPE, class index_t = int64_t>
  GenericPackedTensorAccessor<T, N, Traits, index_t> packed_accessor() const &;

  CUTIDY_FUNCTIONS(Tensor &, (const Tensor &other), operator+=, operator-=, operator*=, operator/=
                   ,
                   operator&=, operator|=, operator^=)
  CUTIDY_FUNCTIONS(Tensor &, (const Scalar &other), operator+=, operator-=, operator*=, operator/=)
  Tensor operator[](const Scalar &index) const;
  Tensor operator[](const Tensor &index) const;
  Tensor operator[](int64_t index) const;
#define CUTIDY_INDEXING(Indices)                                                                   \
  Tensor index(Indices indices) const;                                                             \
  Tensor &index_put_(Indices indices, const Tensor &values);                                       \
  Tensor &index_put_(Indices indices, const Scalar &value);
  CUTIDY_INDEXING(ArrayRef<indexing::TensorIndex>)
  CUTIDY_INDEXING(std::initializer_list<indexing::TensorIndex>)
#undef CUTIDY_INDEXING

  const Tensor &grad() const;
  Tensor &mutable_grad() const;
  const Tensor &set_requires_grad(bool requires_grad) const;
  const Tensor &requires_grad_(bool requires_grad = true) const;
  void backward(const Tensor &gradient = {}, std::optional<bool> retain_graph = {},
                bool create_graph = false, std::optional<TensorList> inputs = {}) const;

#define CUTIDY_BOTH CUTIDY_CONST_METHODS
#define CUTIDY_METHOD CUTIDY_CONST_METHODS
#define CUTIDY_FUNCTION(...)
#include "operators.h"
#undef CUTIDY_BOTH
#undef CUTIDY_METHOD
#undef CUTIDY_FUNCTION
};

#define CUTIDY_WITH_SELF(...) (const Tensor &self __VA_OPT__(, ) __VA_ARGS__)
#define CUTIDY_BOTH(Result, parameters, ...)                                                       \
  CUTIDY_FUNCTIONS(Result, CUTIDY_WITH_SELF parameters, __VA_ARGS__)
#define CUTIDY_METHOD(...)
#define CUTIDY_FUNCTION CUTIDY_FUNCTIONS
#include "factories.h"
#include "operators.h"
#undef CUTIDY_BOTH
#undef CUTIDY_METHOD
#undef CUTIDY_FUNCTION
#undef CUTIDY_WITH_SELF

#define CUTIDY_OPERATOR(a, b, op)                                                                  \
  Tensor operator op(const Tensor &x, const Tensor &y);                                            \
  Tensor operator op(const Tensor &x, const Scalar &y);                                            \
  Tensor operator op(const Scalar &x, const Tensor &y);
CUTIDY_EACH(CUTIDY_OPERATOR, , , +, -, *, /, %, &, |, ^, <, <=, >, >=, ==, !=)
#undef CUTIDY_OPERATOR
std::ostream &operator<<(std::ostream &out, const Tensor &tensor);

// Only `at` also takes the options one by one.
#define CUTIDY_OPTIONS                                                                             \
  std::optional<ScalarType> dtype, std::optional<Layout> layout, std::optional<Device> device,     \
      std::optional<bool> pin_memory
CUTIDY_FUNCTIONS(Tensor, (IntArrayRef size, CUTIDY_OPTIONS), zeros, ones)
Tensor empty(IntArrayRef size, CUTIDY_OPTIONS, std::optional<MemoryFormat> memory_format);
Tensor full(IntArrayRef size, const Scalar &fill_value, CUTIDY_OPTIONS);
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &self, CUTIDY_OPTIONS, std::optional<MemoryFormat> memory_format),
                 empty_like, zeros_like, ones_like)
Tensor sparse_coo_tensor(const Tensor &indices, const Tensor &values, IntArrayRef size,
                         CUTIDY_OPTIONS, std::optional<bool> is_coalesced);
#undef CUTIDY_OPTIONS

Tensor from_blob(void *data, IntArrayRef sizes, const TensorOptions &options = {});
Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides,
                 const TensorOptions &options = {});
Tensor from_blob(void *data, IntArrayRef sizes, std::function<void(void *)> deleter,
                 const TensorOptions &options = {}, std::optional<Device> target_device = {});
Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides,
                 const std::function<void(void *)> &deleter, const TensorOptions &options = {},
                 std::optional<Device> target_device = {});
#define CUTIDY_FROM(Values)                                                                        \
  Tensor tensor(Values values);                                                                    \
  Tensor tensor(Values values, const TensorOptions &options);
#define CUTIDY_FROM_ALL(T, Name)                                                                   \
  CUTIDY_FROM(T) CUTIDY_FROM(ArrayRef<T>) CUTIDY_FROM(std::initializer_list<T>)
AT_FORALL_SCALAR_TYPES(CUTIDY_FROM_ALL)
CUTIDY_FROM_ALL(bool, Bool)
#undef CUTIDY_FROM_ALL
#undef CUTIDY_FROM

int64_t numel(const Tensor &tensor);
CUTIDY_FUNCTIONS(int64_t, (const Tensor &tensor, int64_t dim), size, stride)
CUTIDY_FUNCTIONS(bool, (const Tensor &tensor), is_complex, is_floating_point)
Tensor conj(const Tensor &tensor);
std::vector<int64_t> infer_size(IntArrayRef a, IntArrayRef b);
std::optional<Device> device_of(const Tensor &tensor);
std::optional<Device> device_of(const std::optional<Tensor> &tensor);
std::optional<Device> device_of(ITensorListRef tensors);
MaybeOwned<Tensor> borrow_from_optional_tensor(const std::optional<Tensor> &tensor);

namespace indexing {
constexpr std::nullopt_t None = std::nullopt;
struct EllipsisIndexType {};
extern const EllipsisIndexType Ellipsis;
struct Slice {
  Slice(std::optional<SymInt> start = {}, std::optional<SymInt> stop = {},
        std::optional<SymInt> step = {});
};
struct TensorIndex {
  TensorIndex(std::nullopt_t);
  TensorIndex(EllipsisIndexType);
  TensorIndex(const char *ellipsis);
  TensorIndex(SymInt index);
  TensorIndex(int64_t index);
  TensorIndex(int index);
  template <class T, class = std::enable_if_t<std::is_same_v<T, bool>>>
  TensorIndex(T flag);
  TensorIndex(Slice slice);
  TensorIndex(Tensor indices);
};
} // namespace indexing
} // namespace at
