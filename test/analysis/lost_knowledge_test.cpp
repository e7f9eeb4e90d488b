// Code that was not followed, or did not parse, loses what it may have changed and no more.

#include "test/support/marked_source.h"
#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// Work on `table` that makes a function too large to follow.
std::string manyStatements() {
  std::string statements;
  for (int index = 0; index < 1000; ++index)
    statements += "  table[" + std::to_string(index) + "] += table[0];\n";
  return statements;
}

} // namespace

TEST_CASE("a recursive call loses only what it is given and the globals that it writes") {
  checkMarkedLines("test/analysis/data/unfollowed_calls.cu", "cuda-host-deref");
}

TEST_CASE("a call that is too large to follow loses only the field that it writes") {
  const std::string field = GENERATE("rows", "columns");
  const std::string source = "struct Shape { int rows, columns; };\n"
                             "void configure(Shape *shape, int *table);\n"
                             "__global__ void work() {}\n"
                             "void launch(int *table) {\n"
                             "  Shape shape{0, 0};\n"
                             "  configure(&shape, table);\n"
                             "  work<<<shape.rows, 32>>>();\n"
                             "}\n"
                             "void configure(Shape *shape, int *table) {\n" +
                             manyStatements();
  const ScratchFolder folder;
  folder.write("a.cu", source + "  shape->" + field + " = 8;\n}\n");
  const Lines findings = findingsIn(runCutidy(folder, {"--strict"}).out);
  if (field == "rows") {
    CHECK(findings.empty());
    CHECK_THAT(runCutidy(folder, {"--why=a.cu:7"}).out, ContainsSubstring("is not followed"));
  } else {
    CHECK(findings == Lines{"a.cu:7 cuda-launch-config"});
  }
}

TEST_CASE("a call that is too large to follow loses nothing that it only reads") {
  const bool writes = GENERATE(true, false);
  const std::string source = "void configure(int *rows, int *table);\n"
                             "__global__ void work() {}\n"
                             "void launch(int *table) {\n"
                             "  int rows = 0;\n"
                             "  configure(&rows, table);\n"
                             "  work<<<rows, 32>>>();\n"
                             "}\n"
                             "void configure(int *rows, int *table) {\n" +
                             manyStatements();
  const ScratchFolder folder;
  folder.write("a.cu", source + (writes ? "  *rows = *table;\n}\n" : "  *table = *rows;\n}\n"));
  CHECK(findingsIn(runCutidy(folder, {"--strict"}).out) ==
        (writes ? Lines{} : Lines{"a.cu:6 cuda-launch-config"}));
}

TEST_CASE("a statement that did not parse loses only what it may have changed") {
  checkMarkedLines("test/analysis/data/broken_code.cu", "cuda-host-deref", Gaps::Expected);
}

TEST_CASE("a return that did not parse may be the one that hands memory on") {
  const std::string returned = GENERATE("Missing{d, 16}", "16");
  const ScratchFolder folder;
  folder.write("a.cu", "Missing make() {\n  void *d;\n  cudaMalloc(&d, 16);\n  return " + returned +
                           ";\n}\n");
  CHECK(findingsIn(runCutidy(folder, {}).out) ==
        (returned == "16" ? Lines{"a.cu:3 cuda-leak"} : Lines{}));
}

TEST_CASE("a statement that did not parse may be the one that releases memory") {
  const bool isBroken = GENERATE(true, false);
  const ScratchFolder folder;
  folder.write("a.cu", std::string("void work() {\n  float *d;\n  cudaMalloc(&d, 16);\n") +
                           (isBroken ? "  UNKNOWN_CLEAN_UP;\n}\n" : "}\n"));
  CHECK(findingsIn(runCutidy(folder, {}).out) == (isBroken ? Lines{} : Lines{"a.cu:3 cuda-leak"}));
}

TEST_CASE("a call that is lost to a missing header may have set its object") {
  std::string source = readSourceFile("test/analysis/data/missing_header.cu");
  const ScratchFolder folder;
  folder.write("a.cu", source);
  const Outcome outcome = runCutidy(folder, {});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, ContainsSubstring("missing uninstalled/picture.hpp"));

  const std::string call = "row.shape(columns, picture.bytes);";
  folder.write("a.cu", source.erase(source.find(call), call.size()));
  CHECK(findingsIn(runCutidy(folder, {}).out) == Lines{"a.cu:26 cuda-launch-config"});
}

} // namespace cutidy::test
