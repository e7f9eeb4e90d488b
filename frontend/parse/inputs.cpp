#include "frontend/parse/inputs.h"

#include "support/files.h"
#include "support/unsaved.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <sys/stat.h>

#include <ctime>

namespace cutidy::frontend {

std::optional<std::uint64_t> stampOf(llvm::StringRef path) {
  constexpr std::time_t coarsestClockSeconds = 2;
  if (support::unsavedText(path) != nullptr)
    return 0;
  struct stat status{};
  if (::stat(path.str().c_str(), &status) != 0)
    return std::nullopt;
  // Use ctime, not mtime: `cp -p` and `touch` can set mtime back, but not ctime.
  if (std::time(nullptr) - status.st_ctim.tv_sec <= coarsestClockSeconds)
    return 0;
  return support::digest(llvm::formatv("{0} {1} {2} {3}", status.st_ino, status.st_size,
                                       status.st_ctim.tv_sec, status.st_ctim.tv_nsec)
                             .str());
}

bool InputChecker::unchanged(llvm::ArrayRef<Input> inputs) {
  return llvm::all_of(inputs, [&](const Input &input) { return unchanged(input); });
}

bool InputChecker::unchanged(const Input &input) {
  const auto [entry, isNew] = states_.try_emplace(input.path);
  State &state = entry->second;
  if (isNew)
    state.stamp = stampOf(input.path.text());
  if (!state.stamp || input.digest == 0)
    return !state.stamp && input.digest == 0;
  if (input.stamp != 0 && input.stamp == state.stamp)
    return true;
  // The stamp does not match, but the contents still may, as after a fresh checkout.
  if (!state.digest) {
    const auto bytes = llvm::expectedToOptional(support::readFile(input.path.text()));
    state.digest = bytes ? support::digest(*bytes) : 0;
  }
  return input.digest == state.digest;
}

} // namespace cutidy::frontend
