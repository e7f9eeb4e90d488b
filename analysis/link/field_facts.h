#pragma once

#include "analysis/link/tree.h"

#include <llvm/ADT/MapVector.h>

#include <mutex>

/// A pointer field or global that is only ever given one kind of memory holds that kind, even in a
/// function whose callers are not known. Both are called fields here. A member's key names the
/// class that declares it, and a global's is its `Variable::identity`.
namespace cutidy::analysis {

/// Whether `field` is the key of a global that no linted file defines.
inline bool isUndefinedGlobal(ir::Name field) {
  return field.text().starts_with(":");
}

/// Whether `field` is the key of a class member and not of a global. A global's key is "FILE:NAME",
/// or ":NAME" if it has no definition.
inline bool isMemberKey(ir::Name field) {
  return !field.text().starts_with("/") && !isUndefinedGlobal(field) && field.text().contains('.');
}

/// The key of the class that declares a member.
inline ir::Name classOf(ir::Name member) {
  return ir::Name(member.text().rsplit('.').first);
}

/// The key of a function's parameter, as the owner of the object that it refers to.
ir::Name parameterKey(ir::Name function, std::size_t position);
bool isParameterKey(ir::Name owner);

/// The field's name for messages: "Grid::cells", or a global's name.
std::string fieldSpelling(ir::Name field);

/// A field in all objects of its class, or only in the object that `owner` holds. That keeps
/// `positions.data` apart from `flags.data`, though both are `Buffer::data`.
struct FieldKey {
  ir::Name owner; ///< A member, a global or a parameter. Empty for all objects.
  ir::Name field;

  [[nodiscard]] std::pair<ir::Name, ir::Name> pair() const { return {owner, field}; }
  bool operator==(const FieldKey &) const = default;
  static auto members(auto &s) { return std::tie(s.owner, s.field); }
};

struct FieldFact {
  enum class Basis : std::uint8_t {
    Stores, ///< What the entries were seen to store there.
    Trace,  ///< See `Provenance`.
    Habit,  ///< See `Habits`.
  };

  contracts::Space space = contracts::Space::Unknown;
  ir::Name family;
  ir::Span allocation; ///< An example to show in notes. For a habit, it is a use.
  Basis basis = Basis::Stores;

  [[nodiscard]] bool isEmpty() const { return space == contracts::Space::Unknown && !family; }
  /// A habit is learnt only from functions that call CUDA, so it is not used in any other.
  [[nodiscard]] bool holdsInEntry(bool callsCuda) const {
    return !isEmpty() && (callsCuda || basis != Basis::Habit);
  }
  bool operator==(const FieldFact &) const = default;
  static auto members(auto &s) { return std::tie(s.space, s.family, s.allocation, s.basis); }
};

/// What one entry was seen to do with one field.
struct FieldUse {
  FieldKey key;
  FieldFact stored;
  /// Other fields whose pointers, of unknown kind, are copied into it.
  std::vector<FieldKey> copiedFrom;
  /// For a parameter: the owners whose objects it is given, in calls that were not followed. It is
  /// its own owner for a caller's local variable.
  std::vector<ir::Name> refersTo;
  /// It is given several kinds of memory, or an unknown one. If it is of class type, that goes for
  /// all the pointers in it.
  bool isMixed = false;
  /// The code shows that it holds host memory in some objects and device memory in others, whatever
  /// the stores in view are. Kept only for keys with no owner.
  bool holdsBothKinds = false;
  bool isUsedByCuda = false; ///< A field that holds heap memory gets a fact only if CUDA uses it.
  /// It is stored to in an object that is not a local variable. What a function keeps in its own
  /// `Matrix m` says nothing of the `Matrix` that another function is given.
  bool isShared = false;
  /// The entry read a pointer of unknown kind from the field, so it is worth analysing again if a
  /// fact is found.
  bool isReadUnknown = false;
  /// Where such pointers were read that the device then used, and those that the host did. A store
  /// of memory that the host can use counts among the latter. Kept only for keys with no owner.
  std::vector<ir::Span> readsForDevice;
  std::vector<ir::Span> readsForHost;

  /// Merges one more store into `stored`, keeping only what all the stores have in common.
  void store(const FieldFact &fact);
  static auto members(auto &s) {
    return std::tie(s.key, s.stored, s.copiedFrom, s.refersTo, s.isMixed, s.holdsBothKinds,
                    s.isUsedByCuda, s.isShared, s.isReadUnknown, s.readsForDevice, s.readsForHost);
  }
};

/// The uses of fields in all entries, and what follows from them in each program.
class FieldFacts {
public:
  explicit FieldFacts(const Tree &tree) : tree_(tree) {}

  /// `uses` must outlive this object. Add all uses before the first query.
  void add(const ir::Unit &unit, llvm::ArrayRef<FieldUse> uses);

  /// Empty unless the field holds one kind of memory. Any thread may ask.
  [[nodiscard]] FieldFact find(const FieldKey &key, const ir::Unit &from) const {
    return conclude(key, tree_.scopeOf(from)).value_or(FieldFact());
  }
  [[nodiscard]] bool isUsedByCuda(ir::Name field, const ir::Unit &from) const;
  [[nodiscard]] bool holdsBothKinds(ir::Name field, const ir::Unit &from) const;
  /// Whether code in this unit that names the field, or the owner, could still establish or refute
  /// a fact, in any program that contains the unit.
  [[nodiscard]] bool isAtStake(ir::Name name, const ir::Unit &unit) const;
  /// The parameters through which code that was not followed may reach the object of `owner`.
  [[nodiscard]] std::vector<ir::Name> parametersFor(ir::Name owner) const;

private:
  using Scope = Programs::Scope;
  using Key = std::pair<ir::Name, ir::Name>;
  using Graph = llvm::DenseMap<ir::Name, llvm::SmallSetVector<ir::Name, 2>>;

  void mergeInto(FieldUse &all, const FieldKey &key, Scope scope) const;
  [[nodiscard]] FieldUse merged(const FieldKey &key, Scope scope) const;
  /// The fact about the field, or `nullopt` if there can be none. An empty fact means that more
  /// stores must be seen first.
  [[nodiscard]] std::optional<FieldFact> conclude(const FieldKey &key, Scope scope) const;

  const Tree &tree_;
  llvm::DenseMap<Key, llvm::MapVector<Scope, std::vector<const FieldUse *>>> uses_;
  llvm::DenseMap<ir::Name, std::vector<FieldKey>>
      keysWith_;     ///< By both their owner and their field.
  Graph sources_;    ///< For each parameter, its `refersTo`.
  Graph parameters_; ///< The reverse.
  mutable std::mutex mutex_;
  mutable llvm::DenseMap<std::pair<Key, Scope>, std::optional<FieldFact>> conclusions_;
};

} // namespace cutidy::analysis
