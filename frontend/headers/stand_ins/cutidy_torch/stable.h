// PyTorch's stable ABI, through which one build of an extension serves many releases.
#pragma once

#include "dispatch.h"
#include "options.h"

typedef struct AtenTensorOpaque *AtenTensorHandle;
typedef int32_t AOTITorchError;
using StableIValue = uint64_t;
extern "C" {
AOTITorchError aoti_torch_get_current_cuda_stream(int32_t device, void **stream);
AOTITorchError aoti_torch_get_data_ptr(AtenTensorHandle tensor, void **data);
AOTITorchError aoti_torch_get_dtype(AtenTensorHandle tensor, int32_t *dtype);
}
#define AOTI_TORCH_SUCCESS 0
#define TORCH_ERROR_CODE_CHECK(call) STD_TORCH_CHECK((call) == AOTI_TORCH_SUCCESS)
#define STD_CUDA_CHECK(call) AT_ASSERT((call) == cudaSuccess)
#define STD_CUDA_KERNEL_LAUNCH_CHECK() STD_CUDA_CHECK(cudaGetLastError())
#define THO_DISPATCH_SWITCH AT_DISPATCH_SWITCH
#define THO_DISPATCH_CASE AT_DISPATCH_CASE
#define THO_DISPATCH_V2 AT_DISPATCH_V2

namespace torch::headeronly {
using c10::BFloat16, c10::complex, c10::CppTypeToScalarType, c10::DeviceType, c10::Float8_e4m3fn,
    c10::Float8_e5m2, c10::Half, c10::HeaderOnlyArrayRef, c10::kCPU, c10::kCUDA, c10::kStrided,
    c10::Layout, c10::MemoryFormat, c10::ScalarType, c10::toString;
using IntHeaderOnlyArrayRef = HeaderOnlyArrayRef<int64_t>;
} // namespace torch::headeronly

namespace torch::stable {
namespace accelerator {
using DeviceIndex = int32_t;
class DeviceGuard {
public:
  CUTIDY_GUARD(DeviceGuard)
  explicit DeviceGuard(DeviceIndex index);
  void set_index(DeviceIndex index);
};
class Stream {
public:
  int64_t id() const;
};
Stream getCurrentStream(DeviceIndex device);
DeviceIndex getCurrentDeviceIndex();
} // namespace accelerator
using accelerator::DeviceIndex, headeronly::DeviceType, headeronly::IntHeaderOnlyArrayRef,
    headeronly::ScalarType;

class Device {
  DeviceType type_;
  DeviceIndex index_;

public:
  Device(DeviceType type, DeviceIndex index = -1);
  Device(const std::string &name);
  CUTIDY_CONST_METHODS(bool, (const Device &other), operator==, operator!=)
  CUTIDY_CONST_METHODS(bool, (), has_index, is_cuda, is_cpu)
  DeviceType type() const;
  DeviceIndex index() const;
};

class Tensor {
  std::shared_ptr<AtenTensorOpaque> ath_;

public:
  Tensor();
  explicit Tensor(AtenTensorHandle handle);
  Tensor(const Tensor &other);
  Tensor(Tensor &&other) noexcept;
  Tensor &operator=(const Tensor &other);
  Tensor &operator=(Tensor &&other) noexcept;
  ~Tensor();
  AtenTensorHandle get() const;
  CUTIDY_CONST_METHODS(void *, (), data_ptr, mutable_data_ptr)
  const void *const_data_ptr() const;
  template <class T>
  T *mutable_data_ptr() const;
  template <class T>
  const T *const_data_ptr() const;
  CUTIDY_CONST_METHODS(int64_t, (), dim, numel, storage_offset)
  CUTIDY_CONST_METHODS(int64_t, (int64_t dim), size, stride)
  CUTIDY_CONST_METHODS(IntHeaderOnlyArrayRef, (), sizes, strides)
  CUTIDY_CONST_METHODS(bool, (), defined, is_contiguous, is_cuda, is_cpu)
  size_t element_size() const;
  int8_t get_device() const;
  DeviceIndex get_device_index() const;
  Device device() const;
  ScalarType scalar_type() const;
};

#define CUTIDY_OPTIONS                                                                             \
  std::optional<ScalarType> dtype = {}, std::optional<c10::Layout> layout = {},                    \
                            std::optional<Device> device = {}, std::optional<bool> pin_memory = {}
Tensor empty(IntHeaderOnlyArrayRef size, CUTIDY_OPTIONS,
             std::optional<c10::MemoryFormat> memory_format = {});
Tensor full(IntHeaderOnlyArrayRef size, double fill_value, CUTIDY_OPTIONS);
CUTIDY_FUNCTIONS(Tensor, (const Tensor &self, IntHeaderOnlyArrayRef size, CUTIDY_OPTIONS),
                 new_empty, new_zeros)
Tensor to(const Tensor &self, CUTIDY_OPTIONS, bool non_blocking = false, bool copy = false,
          std::optional<c10::MemoryFormat> memory_format = {});
#undef CUTIDY_OPTIONS
Tensor to(const Tensor &self, Device device, bool non_blocking = false, bool copy = false);
Tensor from_blob(void *data, IntHeaderOnlyArrayRef sizes, IntHeaderOnlyArrayRef strides,
                 Device device, ScalarType dtype, int64_t storage_offset = 0,
                 c10::Layout layout = c10::kStrided);
Tensor contiguous(const Tensor &self,
                  c10::MemoryFormat memory_format = c10::MemoryFormat::Contiguous);
CUTIDY_FUNCTIONS(Tensor, (const Tensor &self), empty_like, clone)
CUTIDY_FUNCTIONS(Tensor, (const Tensor &self, IntHeaderOnlyArrayRef size), reshape, view)
CUTIDY_FUNCTIONS(Tensor, (const Tensor &self, int64_t dim), squeeze, unsqueeze)
CUTIDY_FUNCTIONS(Tensor, (const Tensor &self, int64_t a, int64_t b), transpose, select)
Tensor flatten(const Tensor &self, int64_t start_dim = 0, int64_t end_dim = -1);
Tensor narrow(Tensor &self, int64_t dim, int64_t start, int64_t length);
Tensor pad(const Tensor &self, IntHeaderOnlyArrayRef pad, const std::string &mode = "constant",
           double value = 0);
Tensor fill_(const Tensor &self, double value);
Tensor zero_(Tensor &self);
Tensor copy_(Tensor &self, const Tensor &src, std::optional<bool> non_blocking = {});
Tensor matmul(const Tensor &self, const Tensor &other);
Tensor subtract(const Tensor &self, const Tensor &other, double alpha = 1);
Tensor amax(const Tensor &self, int64_t dim, bool keepdim = false);
Tensor sum(const Tensor &self, std::optional<IntHeaderOnlyArrayRef> dim = {}, bool keepdim = false,
           std::optional<ScalarType> dtype = {});

namespace detail {
template <class T>
T to(StableIValue value);
template <class T>
StableIValue from(T value);
template <auto function>
struct boxer {
  static void boxed_fn(StableIValue *stack, uint64_t arguments, uint64_t results);
};
class StableLibrary {
public:
  StableLibrary &def(const char *schema);
  StableLibrary &impl(const char *name, void (*boxed)(StableIValue *, uint64_t, uint64_t));
};
} // namespace detail
} // namespace torch::stable

#define TORCH_BOX(function) torch::stable::detail::boxer<function>::boxed_fn
#define STABLE_TORCH_LIBRARY(space, m)                                                             \
  static void C10_ANONYMOUS_VARIABLE(STABLE_TORCH_LIBRARY_init_)(                                  \
      torch::stable::detail::StableLibrary & m)
#define STABLE_TORCH_LIBRARY_FRAGMENT(space, m) STABLE_TORCH_LIBRARY(space, m)
#define STABLE_TORCH_LIBRARY_IMPL(space, key, m) STABLE_TORCH_LIBRARY(space, m)
