#include "support/errors.h"

#include <algorithm>

namespace cutidy::support {

std::string didYouMean(llvm::StringRef typed, llvm::ArrayRef<std::string> known) {
  const std::string *nearest = nullptr;
  std::size_t limit = std::clamp<std::size_t>((typed.size() / 3) + 1, 2, 5);
  for (const std::string &candidate : known) {
    const bool isPart = typed.size() > 4 && llvm::StringRef(candidate).contains_insensitive(typed);
    const std::size_t distance = isPart ? 1 : typed.edit_distance_insensitive(candidate);
    if (distance < limit) {
      nearest = &candidate;
      limit = distance;
    }
  }
  return nearest != nullptr ? "; did you mean '" + *nearest + "'?" : "";
}

} // namespace cutidy::support
