#pragma once

#include "checks/support/check.h"

/// An *operator* is a function that a framework calls with tensors.
namespace cutidy::checks {

/// The call of the operator that `site` is part of: the innermost function that takes tensors, or
/// else the entry. The lambdas of a dispatch macro count as part of the function around them.
const analysis::Frame &operatorOf(const Site &site);
const analysis::Frame &entryOf(const Site &site);

/// The innermost of the calls that lead to `site` which is written in the operator's own text.
Site siteIn(const analysis::Frame &call, Site site);

/// Makes a draft one of those that the operator gets a single finding for.
void gatherUnder(Draft &draft, const Context &context, const analysis::Frame &call);

/// "kernel 'scale'", or the name of the function that queues the work.
std::string subjectOf(const analysis::Submission &work);
/// "tensor 'x'", or "a tensor".
std::string nameOfTensor(const Object &memory);

/// Whether the type is `cudaStream_t` or `CUstream`.
bool isStream(const Context &context, ir::Name type);

} // namespace cutidy::checks
