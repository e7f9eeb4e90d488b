#include "report/glob_list.h"

#include <catch2/catch_test_macros.hpp>

namespace cutidy::report {

TEST_CASE("the last glob that matches decides") {
  const GlobList list("-*, cuda-size-*,\n-cuda-size-overflow");
  CHECK(list.contains("cuda-size-mismatch"));
  CHECK_FALSE(list.contains("cuda-size-overflow"));
  CHECK_FALSE(list.contains("cuda-pitch", true));
}

TEST_CASE("a name that no glob matches keeps its default") {
  CHECK(GlobList("-cuda-leak").contains("cuda-pitch", true));
  CHECK_FALSE(GlobList("").contains("cuda-pitch"));
}

} // namespace cutidy::report
