#pragma once

#include "analysis/link/programs.h"
#include "analysis/link/routine.h"

#include <llvm/ADT/DenseSet.h>

#include <deque>
#include <map>

namespace cutidy::analysis {

/// All the units of a lint, linked. It never changes once it is made. Each question is asked from a
/// unit, and is answered from the programs that this unit is in.
///
/// The interpreter and the checks do not see it. They ask a `Program`, which records the questions.
class Tree {
public:
  /// The units are in order of path. They and the contracts must outlive it. `isPart` says that
  /// files are missing on purpose, so that "no code does this" can never be known.
  explicit Tree(std::vector<const ir::Unit *> units, llvm::ArrayRef<contracts::Contract> own = {},
                bool isPart = false);
  Tree(const Tree &) = delete;
  Tree &operator=(const Tree &) = delete;

  [[nodiscard]] llvm::ArrayRef<const ir::Unit *> units() const { return units_; }
  [[nodiscard]] const ir::Unit *unit(ir::Name file) const { return byFile_.lookup(file); }
  [[nodiscard]] llvm::ArrayRef<Routine> routines() const { return routines_; }
  [[nodiscard]] llvm::ArrayRef<Routine> routinesOf(const ir::Unit &unit) const {
    return linked(unit).routines;
  }
  [[nodiscard]] Programs::Scope scopeOf(const ir::Unit &unit) const {
    return programs_.scopeOf(linked(unit).index);
  }
  [[nodiscard]] const Programs &programs() const { return programs_; }

  /// Never null: an unknown name gives a type of unknown kind and size.
  [[nodiscard]] const ir::Type *type(ir::Name key) const;
  /// The project's own contract for a function, or null.
  [[nodiscard]] const contracts::Contract *ownContract(ir::Name name) const;
  [[nodiscard]] const Routine *routine(ir::Name key, const ir::Unit &from) const;
  /// What a call through a pointer to this function does.
  [[nodiscard]] Callee pointedTo(ir::Name key, const ir::Unit &from) const;
  [[nodiscard]] const Variable *variable(ir::Name key, const ir::Unit &from) const;
  /// The body that a virtual call runs on an object of `dynamicType`, which is empty if unknown.
  [[nodiscard]] const Routine *dispatch(ir::Name method, ir::Name dynamicType,
                                        const ir::Unit &from) const;
  /// All the bodies that a virtual call may run.
  [[nodiscard]] std::vector<const Routine *> overridesOf(ir::Name method,
                                                         const ir::Unit &from) const;
  [[nodiscard]] std::vector<const Routine *> methodsOf(ir::Name type, const ir::Unit &from) const;
  /// The functions that name a global, or that name a member and have its class as their `subject`.
  [[nodiscard]] std::vector<const Routine *> usersOf(ir::Name field, const ir::Unit &from) const;
  /// The functions that may assign to a member or global, other than those that begin or end its
  /// life.
  [[nodiscard]] std::vector<const Routine *> writersOf(ir::Name field, const ir::Unit &from) const;
  /// Whether the program multiplies a member, or a function's result, by a `sizeof`.
  [[nodiscard]] bool isCount(ir::Name source, const ir::Unit &from) const;
  /// Whether the field may get a value other than from one constructor, or from the destructor.
  [[nodiscard]] bool isReassigned(ir::Name field, const ir::Unit &from) const;
  /// Whether a file that is not linted may set the field. For a global, that file defines it. For a
  /// member, it defines a method of the member's class, or of a class derived from that.
  [[nodiscard]] bool hasUnseenOwner(ir::Name field, const ir::Unit &from) const;
  /// Whether any code that may be linked with `from` calls a function whose contract has this verb.
  [[nodiscard]] bool everDoes(contracts::Verb verb, const ir::Unit &from) const;
  /// Whether some memory in the program may be within reach of both the host and the device. Code
  /// that is not in view could allocate such memory.
  [[nodiscard]] bool mayShareMemory(const ir::Unit &from) const;
  /// Whether two units are in one program, or are libraries that an unseen `main` may use together.
  [[nodiscard]] bool mayBeLinked(const ir::Unit &first, const ir::Unit &second) const {
    return mayBeLinked(first, scopeOf(second));
  }
  [[nodiscard]] bool isPart() const { return isPart_; }

private:
  using Scopes = llvm::SmallSetVector<Programs::Scope, 2>;
  /// Maps a name to its routines, in order of unit.
  using Index = llvm::DenseMap<ir::Name, llvm::SmallVector<Routine *, 1>>;
  struct LinkedUnit {
    Programs::UnitIndex index = 0;
    llvm::MutableArrayRef<Routine> routines;
    llvm::DenseMap<ir::Name, Routine *> byKey;
    llvm::DenseMap<ir::Name, Variable *> variables;
    llvm::DenseSet<ir::Name> imports;
    llvm::DenseSet<ir::Name> rationed;
  };

  [[nodiscard]] const LinkedUnit &linked(const ir::Unit &unit) const { return linked_.at(&unit); }
  [[nodiscard]] bool meets(const ir::Unit &unit, Programs::Scope scope) const {
    return programs_.meet(scopeOf(unit), scope);
  }
  [[nodiscard]] bool mayBeLinked(const ir::Unit &unit, Programs::Scope scope) const {
    return meets(unit, scope) || (programs_.isLibrary(scope) && programs_.isLibrary(scopeOf(unit)));
  }
  [[nodiscard]] Routine *find(ir::Name key, const ir::Unit &from) const;
  /// The functions that `index` lists under `name` and that share a program with `from`. Of several
  /// units' copies of a function it gives one, preferring that in `from`.
  [[nodiscard]] std::vector<Routine *> visible(const Index &index, ir::Name name,
                                               const ir::Unit &from) const;

  void addTypes(const ir::Unit &unit);
  void addRoutines(const ir::Unit &unit);
  void findUnseenMethods(const ir::Unit &unit);
  void defineVariables(const ir::Unit &unit);
  void importVariables(const ir::Unit &unit);
  void linkCall(Routine &routine, const ir::CallTarget &call);
  void linkReference(Routine &routine, const ir::Reference &reference);
  void useDestructors(Routine &routine, const ir::Type *type, unsigned depth = 0) const;
  const contracts::Contract *contractFor(ir::Name name, std::size_t arguments,
                                         const ir::Unit &user);
  contracts::Model modelFor(const ir::CallTarget &call);

  std::vector<const ir::Unit *> units_;
  llvm::ArrayRef<contracts::Contract> ownContracts_;
  bool isPart_;
  Programs programs_;
  std::vector<Routine> routines_;
  std::deque<Variable> variables_;
  llvm::DenseMap<const ir::Unit *, LinkedUnit> linked_;
  llvm::DenseMap<ir::Name, const ir::Unit *> byFile_;
  llvm::DenseMap<ir::Name, const ir::Type *> types_;
  Index definitions_;
  Index overriders_;
  Index methods_;
  Index bySubject_;
  Index globalUsers_;
  Index writers_;
  Index constructors_; ///< By the fields that they set.
  Index counters_;
  Scopes sharers_;
  llvm::DenseMap<ir::Name, Scopes> withUnseenMethods_; ///< By class.
  std::map<contracts::Verb, Scopes> doers_;
  llvm::DenseMap<std::pair<ir::Name, std::size_t>, const contracts::Contract *> contractIndex_;
  std::deque<contracts::Contract> contracts_;
  llvm::DenseMap<ir::Name, contracts::Model> models_;
};

} // namespace cutidy::analysis
