#include "test/support/process.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {
namespace {

Outcome checkLayers(const ScratchFolder &folder) {
  return runProgram(
      {"cmake", "-DROOT=" + folder.path(), "-P", CUTIDY_SOURCE_DIR "/cmake/Layers.cmake"},
      folder.path());
}

} // namespace

TEST_CASE("the build refuses an include that goes against the layers") {
  const ScratchFolder folder;
  folder.write("checks/a.cpp", "#include \"analysis/machine/events.h\"\n");
  CHECK(checkLayers(folder).status == 0);
  folder.write("checks/a.cpp", "#include <clang/AST/Decl.h>\n");
  CHECK(checkLayers(folder).status != 0);
  CHECK_THAT(checkLayers(folder).err, Catch::Matchers::ContainsSubstring("<clang/AST/Decl.h>"));
}

TEST_CASE("inside tool/ and analysis/, a part may use only those before it") {
  const auto [file, header, isAllowed] = GENERATE(table<std::string, std::string, bool>({
      {"tool/lint/a.cpp", "tool/cache/cache.h", true},
      {"tool/cache/a.cpp", "tool/lint/lint.h", false},
      {"tool/unplaced/a.cpp", "support/files.h", false},
      {"analysis/memory/a.cpp", "analysis/values/value.h", true},
      {"analysis/values/a.cpp", "analysis/memory/state.h", false},
      {"checks/a.cpp", "report/sources.h", false},
  }));
  const ScratchFolder folder;
  folder.write(file, "#include \"" + header + "\"\n");
  INFO(file << " includes " << header);
  CHECK((checkLayers(folder).status == 0) == isAllowed);
}

} // namespace cutidy::test
