#pragma once

#include "analysis/ir/unit.h"
#include "contracts/contract.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>

#include <vector>

namespace cutidy::analysis {

struct Routine;

/// A global, after linking.
struct Variable {
  const ir::Global *global = nullptr;
  const Routine *initializer = nullptr;
  ir::Name identity; ///< Unique in the whole tree.
  bool written = false;

  /// Whether it has its first value for ever.
  [[nodiscard]] bool isFixed() const {
    return global->defined && (global->constant || (global->internal && !written)) &&
           global->space == contracts::Space::Static;
  }
};

struct Loop {
  std::size_t end = 0; ///< Past its last instruction.
  bool singleExit = false;
  bool tiny = false; ///< Short, with no call or loop inside.
};

struct Callee {
  const Routine *body = nullptr;
  const contracts::Contract *contract = nullptr;
};

/// What running a function can involve, its callees included.
struct Effects {
  bool callsCuda = false;
  bool allocates = false;
  bool loops = false;
  bool usesPointerGlobal = false;
  bool writesAnyGlobal = false;
  llvm::SmallSetVector<const Variable *, 4> writes;

  /// Returns whether anything was new.
  bool add(const Effects &other);
};

/// A function, after linking.
struct Routine {
  const ir::Function *function = nullptr;
  const ir::Unit *unit = nullptr;
  std::vector<Callee> callees;             ///< For each of the function's calls.
  llvm::DenseMap<std::size_t, Loop> loops; ///< By the position of their heads.
  /// The functions that it calls, destroys with or takes the address of.
  llvm::SmallSetVector<const Routine *, 4> uses;
  Effects effects;
  /// Its instructions and those of all that it calls.
  std::size_t weight = 0;
};

llvm::DenseMap<std::size_t, Loop> findLoops(const ir::Function &function);

/// The Member or Global instruction that an address in `reg` starts from at `position`, if any.
const ir::Instruction *findNamedPlace(const ir::Function &function, std::size_t position,
                                      ir::Register reg);

/// Calls `visit` for each Member or Global instruction whose address is used other than to read.
void forEachWrittenPlace(const ir::Function &function,
                         llvm::function_ref<void(const ir::Instruction &)> visit);

} // namespace cutidy::analysis
