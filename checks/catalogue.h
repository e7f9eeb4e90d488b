#pragma once

#include <string_view>
#include <vector>

namespace cutidy::checks {

/// A check as users see it. Its text is its page in docs/checks.
struct Description {
  std::string_view name;
  std::string_view summary; ///< The page's first paragraph.
  std::string_view page;
  bool onByDefault = true;
};

/// The linter's checks, in order of name.
const std::vector<Description> &catalogue();

/// Null for a name that is not a check.
const Description *findCheck(std::string_view name);

/// A check's documentation page, including for checks that only the runtime has. Empty if there is
/// no such page.
std::string_view findPage(std::string_view name);

} // namespace cutidy::checks
