#pragma once

#include "analysis/machine/events.h"

namespace cutidy::analysis {

class Machine;

/// Applies each operation on a stream to the path's `Streams`, and sends the events for the rules
/// of order, capture and devices that it may break.
class Queues {
public:
  explicit Queues(Machine &machine) : machine_(machine) {}

  /// The stream that a handle names in the running function.
  Stream streamOf(State &state, const Value &handle, ir::Name text = {}) const;
  /// The stream of a call that takes none.
  Stream defaultStream(State &state) const { return streamOf(state, Value::of(0)); }
  /// Whether a use of device memory on this stream is worth remembering.
  [[nodiscard]] bool tracks(const State &state, const Stream &stream) const;

  /// Queues one operation, which makes these uses of memory.
  void submit(State &state, const Stream &stream, ir::Name callee,
              llvm::MutableArrayRef<Pending> uses);
  /// The host's side makes these uses now, as a CUDA-aware MPI does.
  void useAtOnce(State &state, llvm::MutableArrayRef<Pending> uses);
  void record(State &state, const Value &event, ir::Name text, const Stream &stream,
              ir::Name callee);
  void await(State &state, const Stream &stream, const Value &event, ir::Name callee);
  // The host waits.
  void finishEvent(State &state, const Value &event, ir::Name callee);
  void finish(State &state, const Stream &stream, ir::Name callee);
  void finishDevice(State &state, ir::Name callee);
  /// The call allocates or releases memory outside the order of any stream.
  void allocateAtOnce(State &state, ir::Name callee);

  void beginCapture(State &state, const Stream &stream, Capture::Mode mode, ir::Name callee);
  /// Returns a number that stands for the captured work, or 0 if that is not known.
  Step endCapture(State &state, const Stream &stream, ir::Name callee);
  /// Launches the executable graph `handle`, which was made from the capture `graph`.
  void replay(State &state, const Value &handle, Step graph, const Stream &stream, ir::Name callee);

  /// Sends the event, if the devices of its objects are known.
  void needDevice(const State &state, DeviceUse use);

private:
  void misuse(State &state, CaptureMisuse event);
  void useStream(State &state, const Stream &stream, ir::Name callee);
  void reportEscapes(State &state, const Capture &capture, ir::Name callee);

  Machine &machine_;
};

/// Where a handle keeps the property of this name.
Value propertyOf(const Value &handle, llvm::StringRef name);

} // namespace cutidy::analysis
