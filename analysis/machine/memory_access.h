#pragma once

#include "analysis/memory/state.h"

namespace cutidy::analysis {

class Machine;

/// Reads and writes memory on one path, and tells the checks and the ledger of it.
class MemoryAccess {
public:
  explicit MemoryAccess(Machine &machine) : machine_(machine) {}

  Value load(State &state, const Value &address, const ir::Type *type);
  void store(State &state, const Value &address, const ir::Type *type, const Value &value);
  /// Notes that code which is not followed may put anything at the address.
  void distrust(const Value &address);

  /// The running code dereferences the pointer, or has the library function `callee` do so.
  void accessFromHost(State &state, const Value &pointer, bool writes, ir::Name text,
                      ir::Name callee = {});
  /// A call takes the pointer for the device's; `isFetched` if it copies from it to the host.
  void useOnDevice(State &state, const Value &pointer, bool isFetched);

private:
  Machine &machine_;
};

} // namespace cutidy::analysis
