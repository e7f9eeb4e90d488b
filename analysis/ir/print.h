#pragma once

#include "analysis/ir/function.h"

#include <string>

namespace cutidy::ir {

/// As in `%4 = load %3 : float*  ; grid->cells, line 12`.
std::string print(const Instruction &instruction, const Body &body);

/// A type's or a field's key without its file and its hash.
std::string shortKey(Name key);

} // namespace cutidy::ir
