#pragma once

#include "analysis/machine/events.h"

namespace cutidy::analysis {

class Machine;

/// What holds for every call into CUDA, whatever its contract.
class CudaContext {
public:
  explicit CudaContext(Machine &machine) : machine_(machine) {}

  /// Checks that CUDA may be called here, and with `usesArguments` that they are not released.
  void begin(State &state, const ir::Call &call, bool usesArguments);
  /// What the call returns.
  [[nodiscard]] Value status() const;

  bool callsCanFail = false;              ///< Otherwise every call is taken to succeed.
  std::optional<ForbiddenCall> forbidden; ///< Set while code runs where CUDA may not be called.

private:
  Machine &machine_;
};

/// Whether the type is the status that CUDA or one of its libraries returns.
bool isStatus(const ir::Type *type);

} // namespace cutidy::analysis
