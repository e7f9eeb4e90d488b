#pragma once

#include "analysis/machine/machine.h"

namespace cutidy::analysis {

/// Moves the paths through the running function's code, from `position` until each has left
/// `[position, end)`. All paths move together, so a few more of them cost a few times the work
/// however deep the calls go.
void run(Machine &machine, States states, std::size_t position, std::size_t end, bool atLoopHead);

/// Leaves the path to wait at the instruction `target`.
void jump(Machine &machine, State state, std::size_t target);

/// Joins the most alike of the paths, if there are too many.
void merge(Machine &machine, States &states);

} // namespace cutidy::analysis
