#pragma once

#include "analysis/values/evidence.h"
#include "driver/verdict.h"

#include <string>

namespace cutidy::driver {

/// A few words for a line of `--stats`: "a function with no definition in sight".
llvm::StringRef headingOf(analysis::Reason reason);

/// A clause that names the place and the subject: "'fill' is called at a.cu:7, and ...".
std::string explain(const analysis::Evidence &evidence);

/// What the user can do to restore the knowledge. Empty if there is nothing.
std::string remedyFor(const analysis::Evidence &evidence);

llvm::StringRef explain(Doubt doubt);

/// `evidence.subject` as it is spelled in the source. Empty if there is none.
std::string subjectOf(const analysis::Evidence &evidence);

/// "src/a.cu:7"
std::string lineOf(const ir::Span &span);

} // namespace cutidy::driver
