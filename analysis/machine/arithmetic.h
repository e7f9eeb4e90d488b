#pragma once

#include "analysis/memory/state.h"

/// Operators on values. Symbolic arithmetic is taken not to wrap.
namespace cutidy::analysis {

inline bool isInteger(const ir::Type *type) {
  return type->kind == ir::TypeKind::Bool || type->kind == ir::TypeKind::Signed ||
         type->kind == ir::TypeKind::Unsigned;
}

/// Whether a pointer to this type tells what the memory holds: false for `void` and unknown types.
inline bool isTyped(const ir::Type *type) {
  return type != nullptr && type->kind != ir::TypeKind::Void && type->kind != ir::TypeKind::Unknown;
}

inline const ir::Type rawPointer{.kind = ir::TypeKind::Pointer, .size = pointerSize};

Value calculate(const State &state, ir::Op op, const Value &left, const Value &right,
                const ir::Type *type);
Value compare(const State &state, ir::Op op, const Value &left, const Value &right,
              const ir::Type *type);
/// What a sum, product or shift of positive constants comes to before it is cut to its type.
Polynomial unwrapped(ir::Op op, const Value &left, const Value &right);
/// 1 where the value is zero, or else 0.
Polynomial negation(const State &state, const Polynomial &value);
Value convertInteger(const State &state, Value value, const ir::Type *to);
Value extreme(const State &state, Definition which, const Value &left, const Value &right);

} // namespace cutidy::analysis
