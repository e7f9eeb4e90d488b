// `.cutidy` files, with their globs, regular expressions and contracts.

#include "checks/catalogue.h"
#include "test/fuzz/harness.h"
#include "tool/settings/settings.h"

#include <llvm/Support/JSON.h>

namespace cutidy {

/// The real one would bring every check, and the analysis, into the fuzzer.
const std::vector<checks::Description> &checks::catalogue() {
  static const std::vector<Description> few = {{.name = "cuda-pitch"}, {.name = "cuda-leak"}};
  return few;
}

std::vector<std::string> fuzz::seeds() {
  return {
      "Checks: '-*,cuda-p[a-i]tch'\nWarningsAsErrors:\n  - cuda-leak\nUseColor: true\n",
      "---\nHeaderFilterRegex: \"^(src|inc)/.*\\\\.h{1,2}$\"\nExcludeHeaderFilterRegex: >\n  "
      "x\n...",
      R"({InheritParentConfig: yes, ExtraArgs: [-Ia, "-DB=\x41"], ExtraArgsBefore: &a -DC})",
      "Contracts:\n  - a::get(out, n): allocate(*out, device, zeroed, bytes=n*4, family=own)\n"
      "  - \"put(d, s): write(d, device, bytes=s.size[0]==1 ? element(d)/2 : unknown) copy()\"\n"
      "  - nothing():\n",
  };
}

void fuzz::check(llvm::StringRef input) {
  const auto settings = llvm::expectedToOptional(tool::parseSettings(input, "input", ""));
  if (!settings || !llvm::json::isUTF8(input))
    return;
  const std::string dumped = tool::formatSettings(*settings);
  const auto again = llvm::expectedToOptional(tool::parseSettings(dumped, "dumped", ""));
  require(again.has_value(), "dumped settings can be read");
  require(tool::formatSettings(*again) == dumped, "dumped settings read as they were");
}

} // namespace cutidy
