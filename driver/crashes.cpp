#include "driver/crashes.h"

#include "support/paths.h"

#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/FormatVariadic.h>

namespace cutidy::driver {

void nameOnCrash(const ir::Function &entry, llvm::function_ref<void()> analyse) {
  llvm::CrashRecoveryContext::Enable();
  if (llvm::CrashRecoveryContext().RunSafely(analyse))
    return;
  llvm::report_fatal_error(
      llvm::formatv("the analysis crashed in '{0}' ({1}:{2}), which is a fault of cutidy's; the "
                    "other files can be linted without this one",
                    entry.name.text(), support::displayPath(entry.span.file.text()),
                    entry.span.line),
      /*gen_crash_diag=*/false);
}

} // namespace cutidy::driver
