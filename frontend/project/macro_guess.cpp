#include "frontend/project/macro_guess.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Regex.h>

#include <set>

namespace cutidy::frontend {
namespace {

/// The macro whose `#if` guards every one of `uses`, or empty. A macro that guards only some, such
/// as a choice between float and double calls, is not what switches CUDA on.
std::string commonGuard(llvm::ArrayRef<CudaUse> uses) {
  const auto differs = [&](const CudaUse &use) { return use.guard != uses.front().guard; };
  return uses.empty() || llvm::any_of(uses, differs) ? "" : uses.front().guard;
}

/// Whether a macro must never be guessed: it is the compiler's (`__...`), or it names a platform,
/// another vendor's API or the lack of a GPU.
bool isOffLimits(llvm::StringRef macro) {
  static const llvm::Regex pattern("^__|(^|_)(WIN(32|64|DOWS)?|MSC|APPLE|LINUX|UNIX|QNX|ANDROID|"
                                   "HIP|ROCM|MUSA|SYCL|OPENCL|NO|DISABLE|WITHOUT|CPU)(_|$)",
                                   llvm::Regex::IgnoreCase);
  return pattern.match(macro);
}

} // namespace

std::vector<std::string> guessMacros(llvm::ArrayRef<const SourceScan *> scans) {
  std::set<std::string> guessed;
  for (const SourceScan *scan : scans) {
    const std::string calls = commonGuard(scan->cudaCalls);
    const std::string includes = commonGuard(scan->cudaIncludes);
    const llvm::StringRef name = calls;
    if (name.contains_insensitive("cuda") || name.contains_insensitive("gpu"))
      guessed.insert(calls);
    if (!includes.empty() && (scan->cudaCalls.empty() || calls == includes))
      guessed.insert(includes);
  }
  std::erase_if(guessed, [&](const std::string &macro) {
    return isOffLimits(macro) ||
           llvm::any_of(scans, [&](const SourceScan *s) { return s->macros.contains(macro); });
  });
  return {guessed.begin(), guessed.end()};
}

} // namespace cutidy::frontend
