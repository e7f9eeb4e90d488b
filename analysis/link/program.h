#pragma once

#include "analysis/link/routine.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseSet.h>

#include <deque>
#include <optional>

namespace cutidy::analysis {

/// All the units, linked. A tree can hold many programs and says nothing of how they are linked,
/// so a name goes to its own file's definition, else to the only one, else to the nearest one.
class Program {
public:
  /// The units must outlive it.
  explicit Program(llvm::ArrayRef<ir::Unit> units, llvm::ArrayRef<contracts::Contract> own = {});

  [[nodiscard]] llvm::ArrayRef<ir::Unit> units() const { return units_; }
  /// The project's own contract for a function, or null.
  [[nodiscard]] const contracts::Contract *ownContract(ir::Name name) const;
  /// Whether a call of Thrust's begins with an execution policy.
  [[nodiscard]] bool hasPolicy(const ir::Call &call) const;
  /// Whether any code calls a function that does this.
  [[nodiscard]] bool everDoes(contracts::Verb verb) const;

  [[nodiscard]] const std::deque<Routine> &routines() const { return routines_; }
  /// Never null: an unknown name gives a type of unknown kind and size.
  [[nodiscard]] const ir::Type *type(ir::Name key) const;
  [[nodiscard]] const ir::Type *elementOf(const ir::Type *type) const {
    return this->type(type->element);
  }
  /// What an array of any rank, or anything else, consists of.
  [[nodiscard]] const ir::Type *innermost(const ir::Type *type) const;
  [[nodiscard]] const Routine *routine(ir::Name key, const ir::Unit &from) const;
  [[nodiscard]] const Variable *variable(ir::Name key, const ir::Unit &from) const;
  /// The body that a virtual call runs on an object of `dynamicType`, which is null if unknown.
  [[nodiscard]] const Routine *dispatch(ir::Name method, const ir::Type *dynamicType,
                                        const ir::Unit &from) const;
  /// What a call through a pointer to this function does.
  [[nodiscard]] Callee pointedTo(ir::Name key, const ir::Unit &from) const;
  [[nodiscard]] llvm::ArrayRef<const Routine *> methodsOf(ir::Name type) const;
  /// Whether any function but a constructor or destructor may assign to the field.
  [[nodiscard]] bool isReassigned(ir::Name field) const { return reassigned_.contains(field); }
  /// Whether another unit has already given this function, as with one from a header.
  [[nodiscard]] bool isRepeat(const Routine &routine) const;

private:
  template <class T>
  using Index = llvm::DenseMap<ir::Name, llvm::SmallVector<T, 1>>;
  struct OwnedVariable {
    Variable *variable;
    const ir::Unit *unit;
  };

  void add(const ir::Unit &unit);
  void linkVariables(const ir::Unit &unit);
  void link(Routine &routine);
  void linkCall(Routine &routine, const ir::Call &call);
  void useDestructors(Routine &routine, const ir::Type *type, unsigned depth = 0) const;
  const contracts::Contract *contractFor(ir::Name name, std::size_t arguments);
  void spreadEffects();
  void weigh();

  llvm::ArrayRef<ir::Unit> units_;
  llvm::ArrayRef<contracts::Contract> ownContracts_;
  std::deque<Routine> routines_;
  std::deque<Variable> variables_;
  llvm::DenseMap<ir::Name, const ir::Type *> types_;
  llvm::DenseMap<std::pair<const ir::Unit *, ir::Name>, const Routine *> ownRoutines_;
  llvm::DenseMap<std::pair<const ir::Unit *, ir::Name>, Variable *> ownVariables_;
  Index<const Routine *> definitions_;
  Index<OwnedVariable> variableDefinitions_;
  Index<const Routine *> overriders_;
  Index<const Routine *> methods_;
  llvm::DenseSet<ir::Name> reassigned_;
  llvm::DenseMap<std::pair<ir::Name, std::size_t>, const contracts::Contract *> contractIndex_;
  std::deque<contracts::Contract> contracts_;
};

} // namespace cutidy::analysis
