#pragma once

#include "analysis/ir/body.h"

#include <llvm/ADT/SmallVector.h>

/// `n * sizeof(T)` shows that `n` counts elements, wherever else it is used.
namespace cutidy::ir {

/// The Local, Member, Global or Call instruction that the number in a register comes straight from,
/// just before `position`, or the Index of a fixed element such as `grid->sides[2]`. Null if the
/// number is computed.
const Instruction *sourceOfNumber(const Body &body, std::size_t position, Register number);

/// The sources, constants and `sizeof`s that a number is added up or multiplied from, just before
/// `position`. A part that is none of those is null.
llvm::SmallVector<const Instruction *> partsOf(const Body &body, std::size_t position,
                                               Register number);

/// The sources of the numbers that the function multiplies by a `sizeof` above 1.
std::vector<const Instruction *> countsIn(const Body &body);

/// The sources of the numbers that the function divides by a `sizeof`.
std::vector<const Instruction *> byteCountsIn(const Body &body);

/// The sources of the numbers by which the function indexes elements wider than a byte, and of the
/// limits that it compares such an index with.
std::vector<const Instruction *> indicesIn(const Body &body);

bool isSameSource(const Body &body, const Instruction &first, const Instruction &second);

/// The member, its element, or the project's function that a source is. Empty for any other source.
Name sharedNameOf(const Body &body, const Instruction &source);

} // namespace cutidy::ir
