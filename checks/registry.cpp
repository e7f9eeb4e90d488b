#include "checks/registry.h"

#include "contracts/check_names.h"

#include <array>

namespace cutidy::checks {

std::span<const Check> registry() {
  static constexpr std::array checks = {
#define CHECK(name, onByDefault) Check{check_names::name, name, onByDefault},
#include "checks/registry.def"
#undef CHECK
  };
  return checks;
}

} // namespace cutidy::checks
