#pragma once

#include "checks/support/check.h"

#include <span>

namespace cutidy::checks {

#define CHECK(name, onByDefault) CheckFunction name;
#include "checks/registry.def"
#undef CHECK

struct Check {
  std::string_view name;
  CheckFunction *run;
  bool onByDefault = true;
};

/// All checks, in order of precedence: if one mistake trips several, the first reports it.
std::span<const Check> registry();

} // namespace cutidy::checks
