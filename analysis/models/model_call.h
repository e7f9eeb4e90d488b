#pragma once

#include "analysis/machine/machine.h"

namespace cutidy::analysis {

/// A library call that a model runs, on all paths. A modelled class keeps its pointer in its first
/// word.
struct ModelCall {
  Machine &machine;
  States &states;
  const ir::Call &call;
  llvm::StringRef name; ///< Unqualified; empty for a constructor.

  [[nodiscard]] std::size_t count() const { return call.arguments.size(); }
  /// The class of a method, or else the type of the first argument.
  [[nodiscard]] const ir::Type *self() const;
  [[nodiscard]] Value get(const State &state, std::size_t position) const;
  /// The argument's type, or for a reference or `this` the type referred to.
  [[nodiscard]] const ir::Type *typeOf(std::size_t position) const;
  /// A scalar argument, whether it is passed by value or by reference.
  Value scalar(State &state, std::size_t position) const;
  /// A raw pointer, or the one inside an iterator.
  Value pointer(State &state, std::size_t position) const;
  /// Returns a value, or an object of class type that wraps it.
  void give(State &state, const Value &value) const;
  /// Does `effect` on each path and gives its result. Always true.
  bool each(llvm::function_ref<Value(State &)> effect) const;
};

/// Destroys `count` elements in turn, if there are few; the rest are taken to clean up unseen.
void destroyElements(Machine &machine, States &states, ir::Register first, const ir::Type *element,
                     llvm::function_ref<Polynomial(State &)> count);

void swapBytes(State &state, const Value &first, const Value &second, std::int64_t size);

} // namespace cutidy::analysis
