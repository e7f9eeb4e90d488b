#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

/// The vocabulary of tensor frameworks. Their functions are rows, in tables/host_pytorch.contracts.
namespace cutidy::contracts {

/// What a row can ask of a tensor, as in `this.count`.
enum class TensorProperty : std::uint8_t {
  Data,
  Device, ///< The number of its GPU, or `onCpu`.
  Type,   ///< An `ElementType::code`.
  Count,
  Rank,
  Dense, ///< 1 if its elements are contiguous and in order.
  Pinned,
  Defined,
  Borrowed, ///< 1 if its memory is the program's own, and not the framework's.
  // These follow from the others.
  Self,
  OnGpu,
  ElementSize,
  Sizes,
  Strides, ///< Asking for them shows that the code allows for any layout.
};

inline constexpr std::int64_t onCpu = -1;

std::optional<TensorProperty> tensorPropertyNamed(std::string_view name);

/// What an argument of some type says about the tensor that a call makes.
enum class TensorOption : std::uint8_t {
  None,
  Type,       ///< An enumerator that is an `ElementType::code`.
  DeviceKind, ///< An enumerator: 0 for the CPU and 1 for CUDA.
  Format,     ///< An enumerator: 1 keeps the layout, and any other makes the tensor dense.
  Several,    ///< A class that may hold a device, an element type, or both.
};

/// `type` is qualified: "c10::ScalarType".
TensorOption tensorOptionOf(std::string_view type);

struct ElementType {
  enum class Kind : std::uint8_t { Byte, Integer, Float, Half, BrainFloat };

  std::int64_t code = 0;
  std::string_view name; ///< As Python has it: "float32".
  Kind kind = Kind::Byte;
  std::int64_t size = 0;
  std::string_view spelling; ///< Of the C++ type that `data_ptr` takes for it.
};

const ElementType *elementTypeWithCode(std::int64_t code);
/// Also knows other spellings of the same bits, such as `__half` and `long long`.
const ElementType *elementTypeSpelled(std::string_view spelling);

/// What fixes write, and the headers that declare it.
namespace pytorch {

inline constexpr std::string_view currentStream = "c10::cuda::getCurrentCUDAStream()";
inline constexpr std::string_view streamHeader = "c10/cuda/CUDAStream.h";
/// Unlike `CUDAGuard`, this also accepts a tensor on the CPU, or an undefined one.
inline constexpr const char *guardOf =
    "const c10::OptionalDeviceGuard device_guard(at::device_of({0}));";
inline constexpr std::string_view guardHeader = "ATen/DeviceGuard.h";
/// An extension that keeps to the stable interface cannot use the rest of PyTorch.
inline constexpr std::string_view stableTensor = "torch::stable::Tensor";
inline constexpr const char *stableGuardOf =
    "const torch::stable::accelerator::DeviceGuard device_guard({0}.get_device_index());";
inline constexpr std::string_view stableGuardHeader = "torch/csrc/stable/accelerator.h";

/// Whether including `header` also includes `needed`, which is one of the headers above.
bool brings(std::string_view header, std::string_view needed);
/// Whether a header declares `at::Tensor`, or else is from the same part of PyTorch.
bool isAtenHeader(std::string_view header);

} // namespace pytorch

} // namespace cutidy::contracts
