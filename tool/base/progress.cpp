#include "tool/base/progress.h"

#include "support/wording.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

namespace cutidy::tool {

Progress::Progress(bool wanted)
    : shown_(wanted && llvm::errs().is_displayed() &&
             llvm::sys::Process::GetEnv("TERM") != "dumb") {}

void Progress::show(const llvm::Twine &text) const {
  // Turn off line wrapping while writing, or a long path would leave lines that are not erased.
  if (shown_)
    llvm::errs() << "\r\033[K\033[?7l" + support::harmless(text.str()) + "\033[?7h";
}

} // namespace cutidy::tool
