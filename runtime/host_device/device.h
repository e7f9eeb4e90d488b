#pragma once

#include "runtime/process/memory.h"

#include <driver_types.h>

#include <cstddef>
#include <cstdint>
#include <map>

/// The memory of a GPU that is not there. Its answers are the hardware's, as the conformance test
/// records them.
namespace cutidy::runtime::host {

enum class Kind : std::uint8_t { Device, Symbol, Managed, Pinned, Registered };

/// One side of a copy or memset.
struct Plane {
  const void *start = nullptr;
  std::size_t pitch = 0;
};

class Device {
public:
  struct Allocation {
    Kind kind;
    std::size_t size;
    Address storage; ///< Device memory is unreadable, and its contents lie here instead.
  };

  static constexpr std::size_t capacity = std::size_t{16} << 30U;

  cudaError_t allocate(void **out, std::size_t size, Kind kind);
  cudaError_t pin(void *start, std::size_t size);

  /// Releases an allocation of either kind.
  cudaError_t release(void *start, Kind kind, Kind otherKind);
  void reset();

  cudaError_t copy(Plane to, Plane from, std::size_t width, std::size_t rows, cudaMemcpyKind kind);
  cudaError_t fill(Plane to, int value, std::size_t width, std::size_t rows);

  /// The allocation that holds `pointer`, or null.
  [[nodiscard]] const Allocation *find(const void *pointer) const;

  [[nodiscard]] std::size_t bytesInUse() const { return bytesInUse_; }

private:
  using Allocations = std::map<Address, Allocation>;

  [[nodiscard]] Allocations::const_iterator locate(Address address) const;

  /// Where the host finds the plane's bytes; 0 if the hardware would refuse them.
  [[nodiscard]] Address resolve(Plane plane, std::size_t width, std::size_t rows,
                                bool onDevice) const;
  void erase(Allocations::const_iterator allocation);

  Allocations allocations_;
  std::size_t bytesInUse_ = 0;
  Address nextAddress_ = 0;
  Range addresses_;
};

} // namespace cutidy::runtime::host
