#pragma once

#include "analysis/formulas/formulas.h"
#include "analysis/link/routine.h"

#include <array>

namespace cutidy::analysis {

inline constexpr std::size_t axes = 3;
using AxisFormulas = std::array<Formula, axes>;

/// Every address that one thread of a kernel touches, as a formula of the thread's indices, the
/// launch's shape, the arguments and the counters of loops. What is read from memory is a variable
/// that no launch gives a value.
struct Footprint {
  /// A scalar among the kernel's arguments.
  struct Slot {
    std::uint32_t parameter = 0;
    /// Its offset, if it is a member of an argument of class type.
    std::optional<std::int64_t> member;
    std::int64_t size = 0;

    bool operator==(const Slot &) const = default;
  };

  /// An integer that the launch supplies. For a pointer, it is zero if that is null.
  struct Given {
    Slot slot;
    Formula variable = 0;
  };

  /// Memory that the kernel indexes: what an argument points to, or else a variable.
  struct Buffer {
    Slot slot;
    const ir::Global *global = nullptr;
    const Variable *variable = nullptr; ///< What `global` is linked as.
    std::int64_t bytes = 0;             ///< Of `global`. It is 0 for dynamic shared memory.
    bool isFollowed = true; ///< False if there may be accesses to it that are not listed.
  };

  struct Loop {
    Formula counter = 0;   ///< The number of the iteration, from 0.
    Formula entered = 0;   ///< The condition that a thread gets to the loop.
    Formula continues = 0; ///< The condition that it goes on from this iteration to the next.
  };

  struct Access {
    std::uint32_t buffer = 0;
    Formula offset = 0; ///< In bytes.
    std::int64_t size = 0;
    Formula guard = 0;
    bool writes = false;
    llvm::SmallVector<std::uint32_t, 2> loops; ///< Those around it, outermost first.
    /// The access, then the calls of device functions that lead to it.
    llvm::SmallVector<const ir::Instruction *, 2> trail;
  };

  Formulas formulas;
  AxisFormulas threadIdx{};
  AxisFormulas blockIdx{};
  AxisFormulas blockDim{};
  AxisFormulas gridDim{};
  std::vector<Given> givens;
  std::vector<Buffer> buffers;
  std::vector<Loop> loops; ///< An outer loop comes before those inside it.
  std::vector<Access> accesses;
  /// The branch that first tested each comparison.
  llvm::DenseMap<Formula, const ir::Instruction *> branches;
  /// The tests on the way to a failed `assert` or a trap.
  std::vector<Test> fatalTests;
  bool readsGridSize = false;
  bool isWhole = true;         ///< False if some of the kernel's code was not looked at.
  bool hasStrayAccess = false; ///< It goes through a pointer that leads to none of the buffers.
};

} // namespace cutidy::analysis
