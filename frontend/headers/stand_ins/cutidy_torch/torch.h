// Namespace `torch`: all of `at`, with factories of its own that can record gradients.
#pragma once

#include "aten.h"
#include "autograd.h"
#include "library.h"

namespace torch {
using namespace at;
using Dtype = ScalarType;
constexpr Dtype kUInt8 = kByte, kInt8 = kChar, kInt16 = kShort, kInt32 = kInt, kInt64 = kLong,
                kFloat16 = kHalf, kFloat32 = kFloat, kFloat64 = kDouble, kU8 = kByte, kI8 = kChar,
                kI16 = kShort, kI32 = kInt, kI64 = kLong, kF16 = kHalf, kF32 = kFloat,
                kF64 = kDouble;

#include "factories.h"

using Deleter = std::function<void(void *)>;
Tensor from_blob(void *data, IntArrayRef sizes, const TensorOptions &options = {});
Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides,
                 const TensorOptions &options = {});
Tensor from_blob(void *data, IntArrayRef sizes, const Deleter &deleter,
                 const TensorOptions &options = {});
Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides, const Deleter &deleter,
                 const TensorOptions &options = {});

namespace detail {
struct TensorDataContainer {
  TensorDataContainer();
  TensorDataContainer(std::initializer_list<TensorDataContainer> rows);
#define CUTIDY_FROM(T, Name)                                                                       \
  TensorDataContainer(T value);                                                                    \
  TensorDataContainer(ArrayRef<T> values);                                                         \
  TensorDataContainer(const std::vector<T> &values);
  AT_FORALL_SCALAR_TYPES(CUTIDY_FROM)
  CUTIDY_FROM(Half, Half)
#undef CUTIDY_FROM
  TensorDataContainer(bool value);
};
} // namespace detail
Tensor tensor(detail::TensorDataContainer values, const TensorOptions &options = {});

template <class Value, class... To>
void save(const Value &value, To &&...to);
template <class Value, class... From>
void load(Value &value, From &&...from);

namespace cuda {
DeviceIndex device_count();
CUTIDY_FUNCTIONS(bool, (), is_available, cudnn_is_available)
CUTIDY_FUNCTIONS(void, (uint64_t seed), manual_seed, manual_seed_all)
void synchronize(int64_t device_index = -1);
} // namespace cuda

namespace utils {
Tensor flatten_dense_tensors(TensorList tensors);
std::vector<Tensor> unflatten_dense_tensors(const Tensor &flat, TensorList tensors);
} // namespace utils

namespace fft {
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &self, std::optional<SymInt> n = {}, int64_t dim = -1,
                  std::optional<std::string_view> norm = {}),
                 fft, ifft, rfft, irfft)
} // namespace fft

namespace jit {
using c10::IValue;
struct Module {
  Module();
  IValue forward(std::vector<IValue> inputs,
                 const std::unordered_map<std::string, IValue> &named = {});
  void eval();
  void to(Device device, bool non_blocking = false);
  void to(ScalarType dtype, bool non_blocking = false);
};
namespace script {
using Module = jit::Module;
}
Module load(const std::string &path, std::optional<Device> device = {},
            bool load_debug_files = true);
} // namespace jit

namespace nn::functional {
struct PadFuncOptions {
  PadFuncOptions(std::vector<int64_t> pad);
  PadFuncOptions &value(const double &fill);
};
Tensor pad(const Tensor &input, const PadFuncOptions &options);
struct NormalizeFuncOptions {
  CUTIDY_FUNCTIONS(NormalizeFuncOptions &, (const double &value), p, eps)
  NormalizeFuncOptions &dim(const int64_t &dim);
};
Tensor normalize(const Tensor &input, NormalizeFuncOptions options = {});
Tensor linear(const Tensor &input, const Tensor &weight, const Tensor &bias = {});
Tensor one_hot(const Tensor &tensor, int64_t classes = -1);
} // namespace nn::functional
} // namespace torch
