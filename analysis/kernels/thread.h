#pragma once

#include "analysis/kernels/thread_memory.h"
#include "analysis/link/program.h"

#include <map>

namespace cutidy::analysis {

/// Runs one thread of a kernel with unknown indices and arguments, and lists its accesses.
///
/// The host's interpreter does not suit this, because its joins forget the conditions that the two
/// paths took. An access that has lost its guard would look like an overflow.
class Thread {
public:
  static Footprint footprintOf(const Routine &kernel, const Program &program);

private:
  using Reached = std::optional<ThreadState>;
  /// The states that have jumped, by where they land. A return lands after the last instruction.
  using Landings = std::map<std::size_t, ThreadState>;

  /// One running function.
  struct Call {
    const Routine *routine = nullptr;
    const Call *caller = nullptr;
    std::uint32_t firstLocal = 0;
    const ir::Instruction *instruction = nullptr;
    Landings landings;
  };

  Thread(Footprint &footprint, const Program &program)
      : footprint_(footprint), formulas_(footprint.formulas), program_(program),
        memory_(footprint) {}

  // thread_control.cpp
  ThreadValue enter(Reached &state, const Routine &callee, llvm::ArrayRef<ThreadValue> arguments,
                    const ThreadValue &into);
  void run(Reached state, std::size_t position, std::size_t end);
  void jump(ThreadState state, std::size_t target);
  void branch(Reached &state, const ir::Instruction &test);
  Landings iterate(ThreadState state, std::size_t head, std::size_t end, Formula entered);
  std::vector<std::size_t> generalise(ThreadState &state, std::size_t head, std::size_t end,
                                      Formula counter);
  void runLoop(ThreadState state, std::size_t head, std::size_t end);

  // thread_instructions.cpp
  void execute(Reached &state, const ir::Instruction &instruction);
  ThreadValue evaluate(ThreadState &state, const ir::Instruction &instruction);
  ThreadValue arithmetic(const ThreadState &state, const ir::Instruction &instruction);
  ThreadValue compare(const ThreadState &state, const ir::Instruction &instruction);
  ThreadValue convert(const ThreadValue &value, const ir::Instruction &conversion);
  ThreadValue builtInVariable(llvm::StringRef name);
  ThreadValue global(const ir::Instruction &instruction);
  ThreadValue offsetBy(ThreadValue address, Formula bytes);
  Formula fitted(Formula value, const ir::Type *type);
  void touch(const ThreadState &state, const ThreadValue &address, const ir::Type *type,
             bool writes);
  static ThreadValue get(const ThreadState &state, ir::Register reg);
  static void set(ThreadState &state, ir::Register reg, const ThreadValue &value);

  // thread_calls.cpp
  ThreadValue call(Reached &state, const ir::Instruction &instruction);
  std::optional<ThreadValue> callIntrinsic(Reached &state, const ir::Call &call,
                                           const ir::Type *result);
  Formula flatten(const AxisFormulas &index, const AxisFormulas &sizes);
  Formula product(const AxisFormulas &sizes);

  Footprint &footprint_;
  Formulas &formulas_;
  const Program &program_;
  ThreadMemory memory_;
  Call *call_ = nullptr;
  /// The condition that the thread gets to the start of the innermost call or iteration.
  Formula context_ = always;
  llvm::SmallVector<std::uint32_t, 2> loops_;
  /// The code is run only to see what a loop changes, so its accesses are not listed.
  bool isRehearsal_ = false;
  std::size_t steps_ = 0;
};

} // namespace cutidy::analysis
