#pragma once

#include "analysis/machine/footprint.h"

namespace cutidy::analysis {

/// A number or an address, in the thread that stands for all of a kernel's threads.
struct ThreadValue {
  enum class Kind : std::uint8_t {
    Unknown,
    Number,
    Local,    ///< An address in the local variable `base`.
    Buffer,   ///< An address in `Footprint::buffers[base]`.
    Fork,     ///< One of two addresses, as in `odd ? a : b`. `base` says which two.
    Argument, ///< Only in a cell: the bytes of the class-type argument `base`, from `number` on.
    Zeros,    ///< Only in a cell: bytes that are all zero.
  };

  Kind kind = Kind::Unknown;
  std::uint32_t base = 0;
  Formula number = 0; ///< For an address, its offset in bytes.

  static ThreadValue of(Formula number) { return {Kind::Number, 0, number}; }
  bool operator==(const ThreadValue &) const = default;
};

struct ThreadCell {
  std::uint32_t local = 0;
  std::int64_t offset = 0;
  const ir::Type *type = nullptr;
  ThreadValue value;

  bool operator==(const ThreadCell &) const = default;
};

/// The thread at one instruction. Where branches meet their states are joined with no loss, since a
/// formula can choose between two values.
struct ThreadState {
  /// The condition that the thread gets here, from the start of the innermost call or iteration.
  Formula guard = always;
  std::vector<ThreadValue> registers;
  std::vector<ThreadCell> cells; ///< The local variables. A later cell hides an earlier one.
};

/// Reads, writes and joins a thread's values, and lists the arguments and buffers that it meets.
class ThreadMemory {
public:
  explicit ThreadMemory(Footprint &footprint)
      : footprint_(footprint), formulas_(footprint.formulas) {}

  /// The address of the first of `count` new local variables.
  ThreadValue reserve(std::size_t count);
  ThreadValue argument(const Footprint::Slot &slot, const ir::Type *type);
  ThreadValue buffer(const Footprint::Buffer &wanted);
  /// The value as a number of that type, which is a new variable if it is not known.
  Formula numberOf(const ThreadValue &value, const ir::Type *type);
  /// The condition that the value is neither zero nor null.
  Formula truthOf(const ThreadValue &value);

  /// Calls `visit` for each place that the address may be, with the condition that it is that one.
  void forEachPlace(const ThreadValue &address, Formula condition,
                    llvm::function_ref<void(const ThreadValue &, Formula)> visit);
  ThreadValue load(const ThreadState &state, const ThreadValue &address, const ir::Type *type);
  void store(ThreadState &state, const ThreadValue &address, const ir::Type *type,
             const ThreadValue &value);
  void copy(ThreadState &state, const ThreadValue &to, const ThreadValue &from,
            const ir::Type *type);
  /// Code that is not followed is given the address, and may use all that it reaches.
  void handOver(ThreadState &state, const ThreadValue &address, bool mayWrite);
  /// The address is no longer tracked, so anything may happen to the memory from now on.
  void lose(const ThreadValue &address);

  ThreadValue choose(Formula condition, const ThreadValue &ifTrue, const ThreadValue &ifFalse);
  /// Makes `state` stand for `other` too. No thread can be in both.
  void join(ThreadState &state, const ThreadState &other);

private:
  struct Fork {
    Formula condition;
    ThreadValue ifTrue;
    ThreadValue ifFalse;
  };

  ThreadValue loadLocal(const ThreadState &state, std::uint32_t local, std::int64_t offset,
                        const ir::Type *type);
  static void put(ThreadState &state, const ThreadCell &cell);
  void clear(ThreadState &state, std::uint32_t local);

  Footprint &footprint_;
  Formulas &formulas_;
  std::vector<Fork> forks_;
  std::vector<bool> isLost_; ///< For each local variable.
};

} // namespace cutidy::analysis
