#pragma once

#include "runtime/calls/signature.h"
#include "runtime/hooks/host_link.h"
#include "runtime/host_device/device.h"

#include <mutex>

namespace cutidy::runtime::host {

struct Symbol {
  std::size_t size = 0;
  void *onDevice = nullptr; ///< Allocated on first use.
};

struct State {
  std::mutex mutex;
  Device device;
  std::map<const void *, Symbol> symbols;       ///< Keyed by the host-side variable's address.
  std::map<const void *, const char *> kernels; ///< Mangled names, by host stub.
};

/// Never destroyed: exit handlers still call CUDA.
State &state();

cudaError_t &lastError();

/// Runs `perform(state)` as the API call `name`, and passes its entry and exit to the checks.
template <class Perform, class... Arguments>
cudaError_t traced(const char *name, Perform perform, const Arguments &...arguments) {
  const auto packed = pack(arguments...);
  cutidyEnterCall(name, packed.data());
  std::unique_lock lock(state().mutex);
  const cudaError_t status = perform(state());
  lock.unlock();
  if (status != cudaSuccess)
    lastError() = status;
  cutidyLeaveCall(name, packed.data(), status, nullptr);
  return status;
}

} // namespace cutidy::runtime::host
