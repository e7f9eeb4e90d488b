#pragma once

#include "analysis/machine/budget.h"
#include "analysis/machine/cuda_context.h"
#include "analysis/machine/custodian.h"
#include "analysis/machine/events.h"
#include "analysis/machine/groups.h"
#include "analysis/machine/kernel_summary.h"
#include "analysis/machine/ledger.h"
#include "analysis/machine/lifetimes.h"
#include "analysis/machine/memory_access.h"
#include "analysis/machine/queues.h"

#include <map>

namespace cutidy::analysis {

struct LoopRun;

/// One running function.
struct Activation {
  const Routine *routine = nullptr;
  const ir::Body *body = nullptr;
  const Frame *frame = nullptr; ///< Null for the world outside the entry.
  std::size_t firstRegister = 0;
  ObjectId firstLocal = 0;
  const ir::Instruction *instruction = nullptr;
  std::map<std::size_t, States> waiting; ///< Paths that have jumped, by where they land.
  States returned;
  LoopRun *loop = nullptr;
  bool isInTry = false; ///< One of its callers would catch an exception.
};

/// How a library's model runs the project's code, such as a destructor or a deleter.
class Calls {
public:
  virtual ~Calls() = default;

  /// Leaves the result in `State::returned`.
  virtual void call(States &states, const ir::Call &call, const Callee &callee) = 0;
  /// Calls a function pointer, or the object of class `functor` at that address.
  virtual void callValue(States &states, ir::Register callable, const ir::Type *functor,
                         ir::Call call) = 0;
  virtual void destroy(States &states, ir::Register address, const ir::Type *type,
                       bool dynamic) = 0;
  /// Applies the effect of passing an argument to code that is not followed. `unknown` is the
  /// symbol for whatever that code writes.
  virtual void handOver(State &state, const ir::Call &call, const ir::Argument &argument,
                        const Polynomial &unknown) = 0;
  /// Runs a stream callback, which the CUDA driver will call later on a thread of its own.
  virtual void runCallback(const State &state, const Value &function, const Value &data) = 0;
};

/// What the interpreter and the models share while one entry runs: where it is, its registers, and
/// the parts that act on memory and send events. It decides nothing about what runs next.
class Machine {
public:
  Machine(World &world, Observer &observer, Calls &calls, KernelSource &kernels, std::size_t steps)
      : observer(observer), calls(calls), kernels(kernels), budget(steps), world_(world) {}

  [[nodiscard]] World &world() const { return world_; }
  [[nodiscard]] const Program &program() const { return world_.program(); }
  [[nodiscard]] const ir::Type *type(ir::Name key) const { return program().type(key); }
  [[nodiscard]] const ir::Unit &unit() const { return *active->routine->unit; }
  [[nodiscard]] const ir::Instruction &instruction() const { return *active->instruction; }
  [[nodiscard]] Site site() const { return {instruction().span, active->frame}; }

  [[nodiscard]] Value get(const State &state, ir::Register reg) const;
  void set(State &state, ir::Register reg, Value value) const;
  /// Puts a value in a new temporary register on each path, so that it survives calls and joins.
  ir::Register hold(States &states, llvm::function_ref<Value(State &)> value) const;
  /// `definition` is `Input` or `Lost`.
  [[nodiscard]] Value unknownValue(const ir::Type *type, Definition definition, const Evidence &why,
                                   std::int64_t part = 0) const;

  [[nodiscard]] ObjectId objectOf(const Variable &variable) const;

  void send(const Event &event, const State &state) {
    // Another thread's view of memory depends on timing. Only its device and captures do not.
    if (thread.span.file && !std::holds_alternative<DeviceUse>(event) &&
        !std::holds_alternative<CaptureMisuse>(event))
      return;
    observer.observe(event, {state, site(), instruction()});
  }
  /// Every path has now passed the instruction.
  void endStep(const States &states);

  Observer &observer;
  Calls &calls;
  KernelSource &kernels;
  Budget budget;
  Ledger ledger;
  Custodian custodian;
  MemoryAccess memory{*this};
  Lifetimes lifetimes{*this};
  CudaContext cuda{*this};
  Queues queues{*this};

  Activation *active = nullptr;
  std::size_t loopDepth = 0;
  DeviceWatcher *device = nullptr; ///< Null in host code.
  Site thread; ///< Set while a new thread's code runs: where that thread is started.
  bool isMain = false;
  bool usesTensors = false;  ///< The entry has met a framework's tensor.
  bool isOnlyForHost = true; ///< False if the entry is `__host__ __device__`.
  /// False after code with parse errors, or a mistake such as allocating through a null pointer.
  /// Findings that something is missing, such as a wait, are then unreliable.
  bool isIntact = true;
  /// False if such code may also have released memory that it does not name.
  bool seesReleases = true;

private:
  World &world_;
};

/// The values that a variable of the type can have.
Range boundsOf(const ir::Type *type);
/// Like `boundsOf`, but also within the type's width.
Range representableBy(const ir::Type *type);

} // namespace cutidy::analysis
