#pragma once

#include "analysis/memory/state.h"

namespace cutidy::analysis {

/// Merges the states of two paths into one that covers both.
class Join {
public:
  /// The result is built in `into`.
  Join(State &into, const State &other);

  void states();
  Value values(const Value &left, const Value &right);
  /// Joins all of two objects' properties except extent and contents. Returns whether any knowledge
  /// was lost.
  static bool properties(World &world, Object &into, const Object &other, const Evidence &loss);
  /// The value that object `id` has in `state` at the offset of `cell`, which comes from another
  /// path's version of that object.
  static Value counterpart(const State &state, ObjectId id, const Cell &cell);

private:
  Polynomial numbers(const Polynomial &left, const Polynomial &right);
  Value pointers(const Value &left, const Value &right);
  void object(ObjectId id, const Object &left, const Object &right);
  void joinDescriptions(const Value &joined, ObjectId left, ObjectId right);
  void loneObject(ObjectId id, const Object &object);

  State &into_;
  const State before_;
  const State &other_;
  World &world_;
  struct Pair {
    Polynomial left;
    Polynomial right;
    Polynomial joined;
  };
  std::vector<Pair> pairs_;
  /// Objects that a joined pointer may alias. Writes through it are not tracked back to them, so
  /// their contents are forgotten.
  llvm::SmallVector<ObjectId> aliased_;
  /// Pointers that are held on only one of the paths.
  llvm::SmallVector<Value> unsure_;
};

/// Joins identical paths, and then the most similar ones until at most `most` are left. Paths whose
/// `State::lineage` differs in the outermost `loops` loops are never joined.
void mergePaths(States &states, std::size_t most, std::size_t loops);

} // namespace cutidy::analysis
