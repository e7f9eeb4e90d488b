#pragma once

#include "analysis/ir/unit.h"
#include "contracts/contract.h"
#include "contracts/library.h"

#include <llvm/ADT/SetVector.h>

#include <array>
#include <vector>

namespace cutidy::analysis {

struct Routine;

/// A global, as one unit's code names it.
struct Variable {
  const ir::Global *global = nullptr; ///< Its definition, if there is one.
  const Routine *initializer = nullptr;
  /// Identifies the variable across units. Two `static` variables of one name have different
  /// identities.
  ir::Name identity;
  bool written = false;
  bool isPrivate = false; ///< All the code that can name it is in view.

  /// Whether the variable always keeps its initial value.
  [[nodiscard]] bool isFixed() const {
    return global->defined && (global->constant || (isPrivate && !written)) &&
           global->space == contracts::Space::Static;
  }
};

/// What a call resolves to. A contract takes precedence over a body, and a body over a model.
struct Callee {
  const Routine *body = nullptr;
  const contracts::Contract *contract = nullptr;
  contracts::Model model = contracts::Model::None;
  bool isRationed = false; ///< It lacks a body only because its template had too many instances.
};

/// What running a function can involve, its callees included.
struct Effects {
  bool callsCuda = false;
  bool allocates = false;
  bool loops = false;
  bool callsFramework = false; ///< It calls a tensor framework, if only to check a tensor.
  bool usesPointerGlobal = false;
  bool asksAboutPageableAccess = false;
  bool selectsDevice = false; ///< It may make another device or context the current one.
  bool writesAnyGlobal = false;
  llvm::SmallSetVector<const Variable *, 2> writes; ///< Empty if it may write any.

  void add(const Effects &other);
};

/// How much code following a call would run.
enum class Weight : std::uint8_t { Small, Medium, Large, Huge };

/// One unit's copy of a function, after linking.
struct Routine {
  const ir::Function *function = nullptr;
  const ir::Unit *unit = nullptr;
  std::vector<Callee> callees; ///< For each call in the function's outline.
  /// The functions that it calls or takes the address of, and the destructors that it runs.
  std::vector<Routine *> uses;
  Effects effects;
  Weight weight = Weight::Small;
  /// Numbers the routine's strongly connected component in the call graph. Mutually recursive
  /// functions share a number, and their other callees have lower ones.
  std::uint32_t cycle = 0;

  [[nodiscard]] const ir::Body &body() const { return function->body(); }

  /// Whether `test` holds for this function, or for one that it uses, directly or through others.
  [[nodiscard]] bool leadsTo(llvm::function_ref<bool(const Routine &)> test) const {
    llvm::SetVector<const Routine *> reached(llvm::from_range, std::array{this});
    for (std::size_t index = 0; index < reached.size(); ++index) {
      if (test(*reached[index]))
        return true;
      reached.insert_range(reached[index]->uses);
    }
    return false;
  }
};

} // namespace cutidy::analysis
