#pragma once

#include "checks/support/check.h"

/// Questions about types and sizes that the checks share.
namespace cutidy::checks {

/// `void`, bytes and what is not known can stand for anything.
bool isOpaque(const ir::Type *type);
/// One number, as opposed to a struct or vector of them.
bool isScalar(const ir::Type *type);
bool isPointer(const ir::Type *type);
/// Floats, and CUDA's narrow ones that are structs.
bool isFloating(const ir::Type *scalar);

/// The `sizeof` that a size is a multiple of, or null.
const Origin *sizeofIn(const Value &size);
/// How many elements a row of the operand's buffer has; unknown unless that comes out whole.
Polynomial elementCount(const Operand &operand);
/// From the operand's first byte to its last.
Polynomial bytesCovered(const Context &context, const Operand &operand);
bool overflows(const Context &context, const Operand &operand);
bool isBelow(const Context &context, const Polynomial &smaller, const Polynomial &larger);
/// What the argument is explicitly cast to point to.
const ir::Type *castTarget(const Context &context, const Operand &operand);

/// Notes the `sizeof` that should have been of `wanted`, and offers the change.
void correctSizeof(Draft &draft, const Origin &used, const ir::Type *wanted, bool certain);

} // namespace cutidy::checks
