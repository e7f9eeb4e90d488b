#pragma once

#include "analysis/machine/footprint.h"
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
  /// A `ZeroTest` is a read that only asks whether the value is 0, as `if (flags[i])` does.
  enum class Kind : std::uint8_t { Read, ZeroTest, Write, Accumulate, VirtualCall };

  std::uint32_t parameter = 0;
  /// The offsets of the pointers that are loaded to get from the parameter to the memory. For
  /// `s.data[i]`, that is the offset of `data`.
  llvm::SmallVector<std::int64_t, 2> path;
  Kind kind = Kind::Read;
  const ir::Type *type = nullptr;
  llvm::SmallVector<Guard, 1> guards;
  /// The access also depends on a flag that the launch's arguments do not show.
  bool doubtful = false;
  /// The row stride in bytes is this parameter times `rowScale`. Unused if `rowScale` is 0.
  std::uint32_t rowParameter = 0;
  std::int64_t rowScale = 0;
  /// The parameter that bounds the index: `n` in `if (i < n) p[i] = 0;`.
  std::optional<std::uint32_t> countParameter;

  [[nodiscard]] bool onlyReads() const { return kind == Kind::Read || kind == Kind::ZeroTest; }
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
  bool isIndexedByThread = false; ///< It is `shared[threadIdx.x]`, under whatever condition.
  std::uint32_t unitParameter = 0;

  bool operator==(const SharedUse &) const = default;
};

/// A read through a texture: the global `reference`, or else the object that `when` leads to.
struct TextureUse {
  KernelAccess when;
  const Variable *reference = nullptr;

  bool operator==(const TextureUse &) const = default;
};

/// What a kernel does with its arguments. It holds no symbols, so all analyses can share it.
struct KernelSummary {
  std::vector<KernelAccess> accesses;
  std::vector<SharedUse> sharedUses;
  std::vector<TextureUse> textureUses;
  Footprint footprint;
  bool keepsPointers = false; ///< Whether it stores a pointer outside its own local variables.
  bool complete = true;       ///< Whether all of its writes are among the accesses.
};

/// Gives host code the summaries of the kernels that it launches.
class KernelSource {
public:
  virtual ~KernelSource() = default;
  /// Also adds the summary's dependencies (see `Read`) to those of `user`.
  virtual const KernelSummary &summaryOf(const Routine &kernel, const Program &user) = 0;
};

/// Is told what a kernel does while its summary is being made.
class DeviceWatcher {
public:
  virtual ~DeviceWatcher() = default;

  virtual void addParameter(const Value &value) = 0;
  /// The symbol for a built-in variable such as `threadIdx.x`.
  virtual Polynomial threadVariable(ir::Name text) = 0;
  virtual void access(const State &state, const Value &address, KernelAccess::Kind kind,
                      const ir::Type *type) = 0;
  virtual void fetch(const State &state, const Value &texture) = 0;
  /// The kernel stores a pointer outside its own local variables.
  virtual void keepPointer() = 0;
  /// Code that is not followed may have written to anything.
  virtual void giveUp() = 0;
};

} // namespace cutidy::analysis
