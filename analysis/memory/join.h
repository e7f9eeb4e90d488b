#pragma once

#include "analysis/memory/state.h"

namespace cutidy::analysis {

/// Builds a state that holds wherever either of two does.
class Join {
public:
  /// Changes `into`.
  Join(State &into, const State &other);

  void states();
  Value values(const Value &left, const Value &right);
  /// Everything but the extent and the contents. Returns whether anything was given up.
  static bool properties(Object &into, const Object &other, const Evidence &loss);
  /// What `state` holds where `cell` lies in another version of the object.
  static Value counterpart(const State &state, ObjectId id, const Cell &cell);

private:
  Polynomial numbers(const Polynomial &left, const Polynomial &right);
  void object(ObjectId id, const Object &left, const Object &right);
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
  /// Objects that a joined pointer may now change behind the analysis's back.
  llvm::SmallVector<ObjectId> aliased_;
  /// Pointers that are held on only one of the paths.
  llvm::SmallVector<Value> unsure_;
};

/// Joins paths that do not differ, and then the most alike until at most `most` are left.
/// Paths that came to the first `loops` loops separately stay apart.
void mergePaths(States &states, std::size_t most, std::size_t loops);

} // namespace cutidy::analysis
