#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("the nearest settings file wins, unless it inherits") {
  const ScratchFolder folder;
  folder.write(".cutidy", "Checks:\n  - -cuda-host-deref\n");
  folder.write("own/.cutidy", "# Nothing is turned off here.\n");
  folder.write("heir/.cutidy", "InheritParentConfig: true\nChecks: >\n  -cuda-pitch,\n");
  for (const char *name : {"a.cu", "own/a.cu", "heir/a.cu"})
    folder.write(name, readsDeviceMemory());
  const auto found = [&](const Lines &arguments) {
    return findingsIn(runCutidy(folder, arguments).out);
  };
  CHECK(found({}) == Lines{"own/a.cu:4 cuda-host-deref"});
  CHECK(found({"--checks=cuda-host-deref"}).size() == 3);
  CHECK(found({"--config={}"}).size() == 3);
  CHECK(found({"--config={InheritParentConfig: true}"}).size() == 1);
  CHECK(found({"--config-file=.cutidy"}).empty());
}

TEST_CASE("a settings file's paths start at its own folder") {
  const ScratchFolder folder;
  folder.write("project/.cutidy", "\xEF\xBB\xBF"
                                  "ExtraArgs: [-include, on.h]\r\n");
  folder.write("project/on.h", "#define ON\n");
  folder.write("project/src/a.cu", "#ifdef ON\n" + readsDeviceMemory() + "#endif\n");
  CHECK(runCutidy(folder, {"--strict"}).status == 1);
}

TEST_CASE("a fault in a settings file is named with its line") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"Checks: '*'\nWarningAsErrors: '*'\n",
       ":2: unknown setting 'WarningAsErrors'; did you mean 'WarningsAsErrors'?"},
      {"Checks: -cuda-host-dref\n", ":1: Checks: no check matches 'cuda-host-dref'"},
      {"UseColor: sometimes\n", ":1: UseColor: expected true or false"},
      {"Checks: {a: b}\n", ":1: Checks: expected a text"},
      {"Checks: 'open\n", ":"},
      {"- a list\n", ":1: expected settings"},
  }));
  const ScratchFolder folder;
  folder.write("sub/.cutidy", text);
  folder.write("sub/a.cu", correctProgram);
  const Outcome outcome = runCutidy(folder, {});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, ContainsSubstring("sub/.cutidy" + message));
}

TEST_CASE("dumped settings can be read back") {
  const ScratchFolder folder;
  folder.write(".cutidy", "Checks: -cuda-pitch\nExtraArgs: ['-DA=\"b\"']\nUseColor: false\n");
  const std::string dumped = runCutidy(folder, {"--dump-config", "--header-filter=\\.h$"}).out;
  CHECK_THAT(dumped, ContainsSubstring("Checks: \"-cuda-pitch\"") &&
                         ContainsSubstring(R"(HeaderFilterRegex: "\\.h$")"));
  folder.write(".cutidy", dumped);
  CHECK(runCutidy(folder, {"--dump-config"}).out == dumped);
}

} // namespace cutidy::test
