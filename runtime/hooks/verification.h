#pragma once

#include "runtime/hooks/runtime.h"
#include "runtime/reductions/reference.h"

#include <string>
#include <vector>

namespace cutidy::runtime {

/// Compares one reduction's result with a reference computed on the CPU. It silently does nothing
/// during stream capture, or once the device has faulted.
class Verification {
public:
  /// Waits for the device and takes a copy of the inputs, which the result may overwrite.
  Verification(Runtime &runtime, const Reduction &reduction);

  /// Waits for the result and compares it. `subject` names the reduction in a report.
  void finish(std::string_view subject);

private:
  bool fetch(Operand &operand, std::size_t bytes);

  Runtime &runtime_;
  Reduction reduction_;
  std::vector<std::vector<std::byte>> copies_;
  bool ready_ = false;
};

} // namespace cutidy::runtime
