#pragma once

#include "analysis/machine/machine.h"

namespace cutidy::analysis {

/// Runs a library call by its model. False, with nothing run, if no model covers it.
bool callModel(Machine &machine, States &states, const ir::Call &call, contracts::Model named);

/// Runs the destructor of an array, or of a class that has a model.
void destroyModelled(Machine &machine, States &states, ir::Register address, const ir::Type *type);

} // namespace cutidy::analysis
