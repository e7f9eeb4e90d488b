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
  /// Sets the call's result to `value`, or to an object of class type that wraps it.
  void give(State &state, const Value &value) const;
  /// Runs `effect` on each path, and makes its value the call's result. Always returns true, so
  /// that a model can end with `return model.each(...)`.
  bool each(llvm::function_ref<Value(State &)> effect) const;
};

/// Runs the destructor of each of `count` elements. If the count is large or unknown, what the
/// elements point to is forgotten instead, and so is not reported as a leak.
void destroyElements(Machine &machine, States &states, ir::Register first, const ir::Type *element,
                     llvm::function_ref<Polynomial(State &)> count);

void swapBytes(State &state, const Value &first, const Value &second, std::int64_t size);

} // namespace cutidy::analysis
