#pragma once

#include "analysis/link/tree.h"
#include "checks/support/draft.h"

/// Findings about a framework's operator as a whole, and their fixes.
namespace cutidy::driver {

/// Replaces the drafts that a check has gathered under one operator by the first that is no aside.
/// It gets the edits of all, or none if one of them has none: work that is moved to another stream
/// is no longer ordered with what stays behind.
void gatherByOperator(std::vector<checks::Draft> &drafts);

/// The operators that one entry runs in turn, each with work on the default stream. Moving only one
/// of them to another stream would break their order, so none of them may be fixed. Each is given
/// by the `disputed` span of its drafts.
std::vector<ir::Span> operatorsInSequence(llvm::ArrayRef<checks::Draft> drafts);

/// Adds the edits that include `draft.neededHeader` where its own edits need it. Returns false if
/// there is no place for that.
bool includeNeededHeader(checks::Draft &draft, const analysis::Tree &tree);

} // namespace cutidy::driver
