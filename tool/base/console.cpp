#include "tool/base/console.h"

#include "support/wording.h"

#include <llvm/Support/Process.h>

namespace cutidy::tool {

int fail(const llvm::Twine &message) {
  llvm::errs() << "cutidy: error: " + support::harmless(message.str()) + "\n";
  return exitCouldNotDo;
}

int fail(llvm::Error error) {
  llvm::handleAllErrors(std::move(error),
                        [](const llvm::ErrorInfoBase &each) { fail(each.message()); });
  return exitCouldNotDo;
}

bool wantsColor(const llvm::raw_ostream &out, std::optional<bool> choice) {
  using llvm::sys::Process;
  return choice.value_or(out.is_displayed() && Process::GetEnv("TERM") != "dumb" &&
                         Process::GetEnv("NO_COLOR").value_or("").empty());
}

int finishOutput(int status) {
  llvm::outs().flush();
  const std::error_code error = llvm::outs().error();
  llvm::outs().clear_error();
  llvm::errs().clear_error();
  return error ? fail("cannot write to standard output: " + error.message()) : status;
}

} // namespace cutidy::tool
