// What a new tensor is to be like.
#pragma once

#include "devices.h"
#include "scalar_type.h"

namespace c10 {
enum class Layout : int8_t {
  Strided,
  Sparse,
  SparseCsr,
  Mkldnn,
  SparseCsc,
  SparseBsr,
  SparseBsc,
  Jagged
};
constexpr Layout kStrided = Layout::Strided, kSparse = Layout::Sparse,
                 kSparseCsr = Layout::SparseCsr, kSparseCsc = Layout::SparseCsc;
enum class MemoryFormat : int8_t { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };
std::ostream &operator<<(std::ostream &out, Layout layout);
std::ostream &operator<<(std::ostream &out, MemoryFormat format);
#define LEGACY_CONTIGUOUS_MEMORY_FORMAT c10::MemoryFormat::Contiguous

struct TensorOptions {
  TensorOptions();
  TensorOptions(Layout layout);
  TensorOptions(caffe2::TypeMeta dtype);
  TensorOptions(ScalarType dtype);
  TensorOptions(MemoryFormat memory_format);
  template <class T, class = std::enable_if_t<std::is_same_v<std::decay_t<T>, Device>>>
  TensorOptions(T &&device);
  template <class... Parts, class = std::enable_if_t<std::is_constructible_v<Device, Parts &&...>>>
  TensorOptions(Parts &&...device);

  TensorOptions device(std::optional<Device> device) const;
  template <class... Parts>
  TensorOptions device(Parts &&...device) const;
  TensorOptions device_index(DeviceIndex index) const;
  TensorOptions dtype(std::optional<caffe2::TypeMeta> dtype) const;
  TensorOptions dtype(std::optional<ScalarType> dtype) const;
  template <class T>
  TensorOptions &dtype();
  TensorOptions layout(std::optional<Layout> layout) const;
  TensorOptions memory_format(std::optional<MemoryFormat> format) const;
  CUTIDY_CONST_METHODS(TensorOptions, (std::optional<bool> value), requires_grad, pinned_memory)

  Device device() const;
  DeviceIndex device_index() const;
  caffe2::TypeMeta dtype() const;
  Layout layout() const;
  std::optional<Device> device_opt() const;
  std::optional<caffe2::TypeMeta> dtype_opt() const;
  CUTIDY_CONST_METHODS(bool, (), requires_grad, pinned_memory, has_device, has_dtype, is_sparse)
  bool type_equal(const TensorOptions &other) const;

private:
  Device device_;
  caffe2::TypeMeta dtype_;
  Layout layout_;
  MemoryFormat memory_format_;
  uint8_t flags_;
};
TensorOptions dtype(caffe2::TypeMeta dtype);
TensorOptions dtype(ScalarType dtype);
template <class T>
TensorOptions dtype();
TensorOptions device(Device device);
TensorOptions device_index(DeviceIndex index);
TensorOptions layout(Layout layout);
TensorOptions requires_grad(bool requires_grad = true);
TensorOptions memory_format(MemoryFormat format);
std::ostream &operator<<(std::ostream &out, const TensorOptions &options);
} // namespace c10
