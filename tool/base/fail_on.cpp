#include "tool/base/fail_on.h"

#include "support/errors.h"

namespace cutidy::tool {

void addFailOnOption(OptionParser &parser, FailOn &failOn) {
  parser.value("fail-on", "LEVEL", "what gives status 1: warning (default), error or never",
               [&failOn](llvm::StringRef level) -> llvm::Error {
                 if (level == "warning")
                   failOn = FailOn::Warning;
                 else if (level == "error")
                   failOn = FailOn::Error;
                 else if (level == "never")
                   failOn = FailOn::Never;
                 else
                   return support::failure("'" + level + "' is not warning, error or never");
                 return llvm::Error::success();
               });
}

bool fails(const report::Finding &finding, FailOn failOn) {
  return failOn == FailOn::Warning ||
         (failOn == FailOn::Error && finding.severity == report::Severity::Error);
}

} // namespace cutidy::tool
