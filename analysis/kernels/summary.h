#pragma once

#include "analysis/memory/state.h"

#include <map>
#include <mutex>

namespace cutidy::analysis {

/// One way in which a kernel touches the memory that an argument leads to.
struct KernelAccess {
  /// What a parameter must be for the access to happen.
  struct Guard {
    std::uint32_t parameter = 0;
    Range range;
    bool nonZero = false;
    bool operator==(const Guard &) const = default;
  };
  enum class Kind : std::uint8_t { Read, Write, Accumulate, VirtualCall };

  std::uint32_t parameter = 0;
  /// The offsets of the pointers that it loads on the way.
  llvm::SmallVector<std::int64_t, 2> path;
  Kind kind = Kind::Read;
  const ir::Type *type = nullptr;
  llvm::SmallVector<Guard, 1> guards;
  bool doubtful = false; ///< It also depends on a flag that a launch does not show.
  /// Rows lie `rowScale` times this parameter apart, unless `rowScale` is 0.
  std::uint32_t rowParameter = 0;
  std::int64_t rowScale = 0;
  std::optional<std::uint32_t> countParameter; ///< That its index is tested to stay below.

  bool operator==(const KernelAccess &) const = default;
};

/// The dynamic shared memory that one access needs: `fixed` bytes, `perThread` more for each thread
/// in x after the first, and `perUnit` more for each unit of a parameter.
struct SharedUse {
  KernelAccess when;
  ir::Span array;
  std::int64_t fixed = 0;
  std::int64_t perThread = 0;
  std::int64_t perUnit = 0;
  std::uint32_t unitParameter = 0;

  bool operator==(const SharedUse &) const = default;
};

/// Holds no symbols, so every analysis can share it.
struct KernelSummary {
  std::vector<KernelAccess> accesses;
  std::vector<SharedUse> sharedUses;
  bool keepsPointers = false; ///< Whether it stores any, outside its own variables.
  bool complete = true;       ///< Whether all of its writes are among the accesses.
};

/// Turns the loads and stores of a running kernel into its summary.
class KernelRecorder {
public:
  explicit KernelRecorder(World &world) : world_(world) {}

  void addParameter(const Value &value);
  Polynomial threadVariable(ir::Name text);
  void access(const State &state, const Value &address, KernelAccess::Kind kind,
              const ir::Type *type);
  void callVirtual(const State &state, const Value &object);
  void keepPointer() { summary_.keepsPointers = true; }
  /// Code that is not followed may have written to anything.
  void giveUp() { summary_.complete = false; }

  KernelSummary take() && { return std::move(summary_); }

private:
  [[nodiscard]] std::optional<std::uint32_t> parameterOf(Symbol symbol) const;
  [[nodiscard]] bool trace(Symbol pointer, KernelAccess &access) const;
  void addGuards(const State &state, KernelAccess &access) const;
  void findRows(const Polynomial &offset, KernelAccess &access) const;
  void useShared(const State &state, const Value &address, const Object &array, KernelAccess when);

  World &world_;
  std::vector<Symbol> parameters_;
  llvm::SmallVector<ir::Name> threadVariables_;
  KernelSummary summary_;
};

/// Summarises each kernel once, on whichever thread first launches it.
class KernelSummaries {
public:
  explicit KernelSummaries(const Program &program) : program_(program) {}
  const KernelSummary &of(const Routine &kernel);

private:
  struct Slot {
    std::once_flag done;
    KernelSummary summary;
  };

  const Program &program_;
  std::mutex mutex_;
  std::map<const Routine *, Slot> slots_;
};

} // namespace cutidy::analysis
