#pragma once

#include "analysis/ir/unit.h"
#include "contracts/contract.h"
#include "contracts/library.h"

#include <llvm/ADT/SetVector.h>

#include <vector>

namespace cutidy::analysis {

struct Routine;

/// A global, as one unit's code names it.
struct Variable {
  const ir::Global *global = nullptr; ///< Its definition, if there is one.
  const Routine *initializer = nullptr;
  /// The same for each unit that names this very variable, and for no other variable.
  ir::Name identity;
  bool written = false;

  /// Whether it has its first value for ever.
  [[nodiscard]] bool isFixed() const {
    return global->defined && (global->constant || (global->internal && !written)) &&
           global->space == contracts::Space::Static;
  }
};

/// What a call leads to. A contract comes before a body, and a body before a model.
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
  bool usesPointerGlobal = false;
  bool asksAboutPageableAccess = false;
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
  /// The functions that it calls, destroys with or takes the address of.
  std::vector<Routine *> uses;
  Effects effects;
  Weight weight = Weight::Small;
  /// The same for functions that can call each other in a circle, and less for what they call.
  std::uint32_t cycle = 0;

  [[nodiscard]] const ir::Body &body() const { return function->body(); }
};

} // namespace cutidy::analysis
