#pragma once

#include "analysis/memory/state.h"

#include <optional>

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

/// Gives host code the summaries of the kernels that it launches.
class KernelSource {
public:
  virtual ~KernelSource() = default;
  /// Adds to `user` what making the summary read.
  virtual const KernelSummary &summaryOf(const Routine &kernel, const Program &user) = 0;
};

/// Is told what a kernel does while its summary is being made.
class DeviceWatcher {
public:
  virtual ~DeviceWatcher() = default;

  virtual void addParameter(const Value &value) = 0;
  /// `threadIdx.x` and its kin.
  virtual Polynomial threadVariable(ir::Name text) = 0;
  virtual void access(const State &state, const Value &address, KernelAccess::Kind kind,
                      const ir::Type *type) = 0;
  /// It stores a pointer outside its own variables.
  virtual void keepPointer() = 0;
  /// Code that is not followed may have written to anything.
  virtual void giveUp() = 0;
};

} // namespace cutidy::analysis
