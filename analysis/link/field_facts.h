#pragma once

#include "analysis/link/tree.h"

#include <llvm/ADT/MapVector.h>

#include <mutex>

/// A pointer field or global that is only ever given one kind of memory holds that kind, even in a
/// function whose callers are not known. Both are called fields here. A member's key names the
/// class that declares it, and a global's is its `Variable::identity`.
namespace cutidy::analysis {

/// Whether it is a member's key. A global's is "FILE:NAME", with no file if it has no definition.
inline bool isMemberKey(ir::Name field) {
  return !field.text().starts_with("/") && !field.text().starts_with(":") &&
         field.text().contains('.');
}

/// As the source has it: "Grid::cells", or a global's name.
std::string fieldSpelling(ir::Name field);

struct FieldFact {
  contracts::Space space = contracts::Space::Unknown;
  ir::Name family;
  ir::Span allocation; ///< One to show.

  [[nodiscard]] bool isEmpty() const { return space == contracts::Space::Unknown && !family; }
  static auto members(auto &s) { return std::tie(s.space, s.family, s.allocation); }
};

/// What one entry was seen to do with one field.
struct FieldUse {
  ir::Name field;
  FieldFact stored;
  std::vector<ir::Name> copiedFrom; ///< Other fields, whose unknown pointers it is given.
  bool isMixed = false;             ///< It is given several kinds of memory, or an unknown one.
  bool isUsedByCuda = false;        ///< Only then does it matter if it holds heap memory.
  bool isReadUnknown = false;       ///< So a fact about it would have told the entry something.

  /// Keeps what the fact has in common with those before it.
  void store(const FieldFact &fact);
  static auto members(auto &s) {
    return std::tie(s.field, s.stored, s.copiedFrom, s.isMixed, s.isUsedByCuda, s.isReadUnknown);
  }
};

/// The uses of fields in all entries, and what follows from them in each program.
class FieldFacts {
public:
  explicit FieldFacts(const Tree &tree) : tree_(tree) {}

  /// The uses must outlive it. Call it only before the first question.
  void add(const ir::Unit &unit, llvm::ArrayRef<FieldUse> uses);

  /// Empty unless the field holds one kind of memory. Any thread may ask.
  [[nodiscard]] FieldFact find(ir::Name field, const ir::Unit &from) const {
    return conclude(field, tree_.scopeOf(from)).value_or(FieldFact());
  }
  /// Whether a store in this unit could yet make or spoil a fact, in any program that it is in.
  [[nodiscard]] bool isAtStake(ir::Name field, const ir::Unit &unit) const;

private:
  using Scope = Programs::Scope;

  [[nodiscard]] FieldUse merged(ir::Name field, Scope scope) const;
  /// An empty fact stands for a field that CUDA uses, and that no function so far stores to.
  [[nodiscard]] std::optional<FieldFact> conclude(ir::Name field, Scope scope) const;

  const Tree &tree_;
  llvm::DenseMap<ir::Name, llvm::MapVector<Scope, std::vector<const FieldUse *>>> uses_;
  mutable std::mutex mutex_;
  mutable llvm::DenseMap<std::pair<ir::Name, Scope>, std::optional<FieldFact>> conclusions_;
};

} // namespace cutidy::analysis
