// The options that show the inside of the analysis.

#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("option --why refuses what is not a line of a file") {
  const ScratchFolder folder;
  folder.write("a.cu", readsDeviceMemory());
  const auto complaint = [&](const std::string &place) {
    const Outcome outcome = runCutidy(folder, {"--why=" + place});
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    return outcome.err;
  };
  for (const char *place : {"a.cu", "a.cu:x", "a.cu:0"})
    CHECK_THAT(complaint(place), ContainsSubstring("is not a file and a line"));
  CHECK_THAT(complaint("a.cu:99"), ContainsSubstring("'a.cu' has no line 99"));
  CHECK_THAT(complaint("b.cu:4"), ContainsSubstring("cannot read 'b.cu'"));
  CHECK(runCutidy(folder, {"--why=a.cu:4"}).status == 0);
}

TEST_CASE("option --dump-ir prints each function in place of the findings") {
  const ScratchFolder folder;
  folder.write("a.cu", readsDeviceMemory() + correctProgram);
  const Outcome outcome = runCutidy(folder, {"--dump-ir"});
  CHECK(outcome.status == 0);
  CHECK(findingsIn(outcome.out).empty());
  for (const char *text : {"function first at a.cu:1", "call library cudaMalloc(",
                           "function release at a.cu:6", "parameter data : float* frees"})
    CHECK_THAT(outcome.out, ContainsSubstring(text));
}

TEST_CASE("option --trace prints the states of one function") {
  const ScratchFolder folder;
  folder.write("a.cu",
               correctProgram +
                   "void work() {\n  float *d;\n  cudaMalloc(&d, 64);\n  cudaFree(d);\n}\n");
  const Outcome outcome = runCutidy(folder, {"--trace=work"});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, !ContainsSubstring("function release"));
  for (const char *text : {"function work at a.cu:2", "call library cudaMalloc(",
                           "path 1: d = object", "64 bytes)", "64 bytes, released)"})
    CHECK_THAT(outcome.out, ContainsSubstring(text));
  const Outcome unknown = runCutidy(folder, {"--trace=absent"});
  CHECK(unknown.status == 2);
  CHECK_THAT(unknown.err, ContainsSubstring("no host function is called 'absent'"));
}

TEST_CASE("option --stats puts the commonest reason for loss first") {
  const bool mostlyParameters = GENERATE(true, false);
  const ScratchFolder folder;
  folder.write("a.cu", std::string("float *elsewhere();\n"
                                   "void clear(float *given) {\n"
                                   "  float *made = elsewhere();\n"
                                   "  cudaMemset(given, 0, 4);\n"
                                   "  cudaMemset(made, 0, 4);\n"
                                   "  cudaMemset(") +
                           (mostlyParameters ? "given" : "made") + ", 0, 8);\n}\n");
  const std::string parameter = "a parameter with no caller in sight, such as 'clear' at a.cu:2\n";
  const std::string undefined =
      "a function with no definition in sight, such as 'elsewhere' at a.cu:3\n";
  CHECK_THAT(runCutidy(folder, {"--stats"}).err,
             ContainsSubstring("2  " + (mostlyParameters ? parameter : undefined) + "       1  " +
                               (mostlyParameters ? undefined : parameter)));
}

TEST_CASE("option --stats names a function that went over budget") {
  const int levels = GENERATE(2, 9);
  // Each level calls the one below four times.
  std::string source = "void level0(float *d) { cudaMemset(d, 0, 4); }\n";
  for (int level = 1; level <= levels; ++level) {
    source += "void level" + std::to_string(level) + "(float *d) {";
    for (int call = 0; call < 4; ++call)
      source += " level" + std::to_string(level - 1) + "(d);";
    source += " }\n";
  }
  const ScratchFolder folder;
  folder.write("a.cu", source + "void top() { float *d; cudaMalloc(&d, 4); level" +
                           std::to_string(levels) + "(d); cudaFree(d); }\n");
  const std::string statistics = runCutidy(folder, {"--stats"}).err;
  if (levels == 2)
    CHECK_THAT(statistics, ContainsSubstring(" 0 over budget") && !ContainsSubstring(": top"));
  else
    CHECK_THAT(statistics,
               ContainsSubstring("functions over budget\n") && ContainsSubstring(": top"));
}

} // namespace cutidy::test
