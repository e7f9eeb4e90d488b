#pragma once

#include "analysis/interpreter/interpreter.h"

/// Models of the library types that own or wrap memory. Each keeps its pointer in its first word.
namespace cutidy::analysis {

/// Runs a library call, or returns false if there is no model of it.
bool callStandardType(Interpreter &interpreter, States &states, const ir::Call &call);
void destroyStandardType(Interpreter &interpreter, States &states, ir::Register address,
                         const ir::Type *type);

/// A call of a method, or of a free function, of a modelled type.
struct ModelCall {
  Interpreter &interpreter;
  States &states;
  const ir::Call &call;
  llvm::StringRef name; ///< Unqualified; empty for a constructor.

  [[nodiscard]] std::size_t count() const { return call.arguments.size(); }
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

bool callVector(const ModelCall &model, const ir::Type *vector);
void destroyVector(Interpreter &interpreter, States &states, ir::Register address,
                   const ir::Type *vector);
/// Destroys `count` elements in turn, if there are few; the rest are taken to clean up unseen.
void destroyElements(Interpreter &interpreter, States &states, ir::Register first,
                     const ir::Type *element, llvm::function_ref<Polynomial(State &)> count);

bool callSmartPointer(const ModelCall &model, const ir::Type *owner);
bool makeShared(const ModelCall &model);
void destroySmartPointer(Interpreter &interpreter, States &states, ir::Register address,
                         const ir::Type *owner);

void swapBytes(State &state, const Value &first, const Value &second, std::int64_t size);

} // namespace cutidy::analysis
