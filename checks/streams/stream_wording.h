#pragma once

#include "checks/streams/overlap.h"
#include "checks/support/wording.h"

/// Phrases for the checks of order.
namespace cutidy::checks {

/// "kernel 'scale'", or the function's name.
std::string nameOf(const analysis::Pending &work);
/// "stream 'copies'" or "the default stream".
std::string nameOf(const Context &context, const analysis::Stream &stream);
/// The memory of a conflict, in quotes.
std::string nameOf(const Context &context, const analysis::Conflict &conflict);
/// Adds notes at the earlier operation and at the kernels' accesses, and makes both causes.
void explainOverlap(Draft &draft, const Context &context, const analysis::Conflict &conflict,
                    const Overlap &overlap);

/// What the operation does to the memory: "writes", or with `isOngoing` "writing".
std::string verbOf(const analysis::Pending &work, const Overlap::Use &use, bool isOngoing);

} // namespace cutidy::checks
