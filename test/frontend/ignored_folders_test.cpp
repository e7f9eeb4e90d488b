#include "frontend/project/source_tree.h"
#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

namespace cutidy::test {
namespace {

Lines sourcesIn(const ScratchFolder &folder, const std::string &top = "") {
  Lines sources;
  for (const std::string &file :
       frontend::listFiles(top.empty() ? folder.path() : folder.path(top)).files)
    if (file.ends_with(".cu"))
      sources.push_back(file.substr(folder.path().size() + 1));
  return sources;
}

} // namespace

TEST_CASE("folders are left out as .gitignore says", "[ignored]") {
  const Lines all = {"out/a.cu", "out/x/a.cu", "src/a.cu", "src/out/a.cu"};
  const auto [patterns, kept] = GENERATE_COPY(table<std::string, Lines>({
      {"out/\r\n", {"src/a.cu"}},
      {"\xEF\xBB\xBF/out  \n# src\n", {"src/a.cu", "src/out/a.cu"}},
      {"**/o[tu]?", {"src/a.cu"}},
      {"out/*\n!out/.gitkeep\n", {"src/a.cu", "src/out/a.cu"}},
      {"out/**\n", {"src/a.cu", "src/out/a.cu"}},
      {"out/*\n!out/x/\n", all},
      {"src/*/\n", {"out/a.cu", "out/x/a.cu", "src/a.cu"}},
      {"out\n!src/out\n", {"src/a.cu", "src/out/a.cu"}},
      {"*\n!*/\n!*.cu\n", all},
      {"*.o\n*.cu\nou\n", all},
  }));
  const ScratchFolder folder;
  for (const std::string &file : all)
    folder.write(file, "");
  folder.write(".gitignore", patterns);
  INFO(patterns);
  CHECK(sourcesIn(folder) == kept);
}

TEST_CASE("an ignored folder is searched if git tracks it, or if it is asked for", "[ignored]") {
  const ScratchFolder folder;
  if (runProgram({"git", "init", "-q"}, folder.path()).status != 0)
    SKIP("git is not installed");
  for (const char *file : {"src/a.cu", "src/gen/a.cu", "data/a.cu", "own/a.cu", "deps/gen/a.cu"})
    folder.write(file, "");
  folder.write(".gitignore", "gen\ndata\ndeps\n");
  folder.write("own/.gitignore", "*\n");
  REQUIRE(runProgram({"git", "add", "-f", "data/a.cu", "own/.gitignore"}, folder.path()).status ==
          0);
  CHECK(sourcesIn(folder) == Lines{"data/a.cu", "src/a.cu"});
  CHECK(sourcesIn(folder, "src") == Lines{"src/a.cu"});
  CHECK(sourcesIn(folder, "deps") == Lines{"deps/gen/a.cu"});
}

TEST_CASE("an ignored folder adds no findings, and gives a header only if no other does",
          "[ignored]") {
  const ScratchFolder folder;
  folder.write(".gitignore", "stage/\n");
  folder.write("include/sizes.h", "");
  folder.write("src/stage/sizes.h", "#error a stale copy\n");
  folder.write("src/stage/generated.h", "");
  folder.write("src/stage/a.cu", readsDeviceMemory());
  folder.write("src/a.cu", "#include <sizes.h>\n" + readsDeviceMemory());
  const Outcome outcome = runCutidy(folder, {"--strict"});
  CHECK(findingsIn(outcome.out) == Lines{"src/a.cu:5 cuda-host-deref"});
  CHECK(outcome.status == 1);

  folder.write("src/a.cu", "#include <generated.h>\n");
  CHECK(runCutidy(folder, {"--strict"}).status == 0);
}

} // namespace cutidy::test
