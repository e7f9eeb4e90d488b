#pragma once

#include "analysis/machine/machine.h"

/// Calls that are described by a contract, and kernel launches.
namespace cutidy::analysis {

/// Sends the call's events and applies its effects. A CUDA call is taken to succeed.
void callByContract(Machine &machine, States &states, const ir::Call &call,
                    const contracts::Contract &contract);

/// Makes true what the `given` clause of `function` says of the pointer.
void applyGiven(State &state, const Value &pointer, const contracts::Clause &clause,
                const ir::Span &place, ir::Name function);

/// A launch written with chevrons. `kernel` is null where the call does not name a known one.
void launchKernel(Machine &machine, States &states, const ir::Call &call, const Routine *kernel);

/// What goes between the chevrons.
struct LaunchShape {
  std::array<Value, axes> grid;
  std::array<Value, axes> block;
  Value sharedBytes;
  Stream stream;
};

/// The members of the `dim3` at `address`.
std::array<Value, axes> loadDimensions(State &state, const Value &address);

/// Launches `kernel` on one path. Each of the `arguments` must already be in a register.
void launchWith(Machine &machine, State &state, const Routine *kernel, ir::Name name,
                const LaunchShape &shape, llvm::ArrayRef<ir::Argument> arguments);

/// For work on the device of which nothing is known: it may write all memory that it can reach.
void forgetDeviceWrites(State &state);

} // namespace cutidy::analysis
