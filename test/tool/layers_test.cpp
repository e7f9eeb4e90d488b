#include "test/support/process.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {

TEST_CASE("the build refuses an include that goes against the layers") {
  const ScratchFolder folder;
  const auto check = [&] {
    return runProgram(
        {"cmake", "-DROOT=" + folder.path(), "-P", CUTIDY_SOURCE_DIR "/cmake/Layers.cmake"},
        folder.path());
  };
  folder.write("checks/a.cpp", "#include \"report/finding.h\"\n");
  CHECK(check().status == 0);
  folder.write("checks/a.cpp", "#include <clang/AST/Decl.h>\n");
  CHECK(check().status != 0);
  CHECK_THAT(check().err, Catch::Matchers::ContainsSubstring("<clang/AST/Decl.h>"));
}

} // namespace cutidy::test
