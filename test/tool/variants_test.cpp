// The other side of `#if`.

#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// The fault is on line 6, counting the condition as one line.
std::string faultUnder(const std::string &condition, const std::string &more = "") {
  return correctProgram + condition + "\n" + copiesToPointer() + more + "#endif\n";
}

} // namespace

TEST_CASE("hidden CUDA code is linted with the flags that reveal it") {
  const auto [condition, flags] = GENERATE(table<std::string, std::string>({
      {"#ifdef STAGED", "-DSTAGED"},
      {"#if MODE == 2", "-DMODE=2"},
      {"#if defined(A) && B && !defined(C)", "-DA -DB"},
  }));
  const ScratchFolder folder;
  folder.write("a.cu", faultUnder(condition));
  const Outcome outcome = runCutidy(folder, {"--strict"});
  INFO(outcome);
  CHECK(findingsIn(outcome.out) == Lines{"a.cu:6 cuda-address-of-pointer"});
  CHECK_THAT(outcome.out, ContainsSubstring("warning: with " + flags + ", "));
  CHECK_THAT(outcome.out, !ContainsSubstring("fix |"));
  CHECK_THAT(outcome.err,
             ContainsSubstring("also linted with: " + flags) && !ContainsSubstring("#if hides"));
}

TEST_CASE("a switch that the project sets is tried the other way") {
  const auto [switches, condition, flags] = GENERATE(table<std::string, std::string, std::string>({
      {"#ifndef FAST\n#define FAST 1\n#endif\n", "#if !FAST", "-DFAST=0"},
      {"#define TRACE 0\n", "#if TRACE", "TRACE=1"},
      {"#define STAGED\n", "#ifndef STAGED", "STAGED undefined"},
      {"#define LEVEL 2\n", "#if LEVEL == 1", ""},
      {"#ifdef SLOW\n#define FAST 0\n#else\n#define FAST 1\n#endif\n", "#if !FAST", "-DSLOW"},
      {"#ifdef _WIN32\n#define FAST 0\n#else\n#define FAST 1\n#endif\n", "#if !FAST", ""},
  }));
  const ScratchFolder folder;
  folder.write("a.cu", switches + faultUnder(condition));
  const Outcome outcome = runCutidy(folder, {});
  INFO(switches << outcome);
  CHECK(findingsIn(outcome.out).size() == (flags.empty() ? 0U : 1U));
  if (!flags.empty())
    CHECK_THAT(outcome.out, ContainsSubstring("warning: with " + flags + ", "));
}

TEST_CASE("a switch that only an edit can change is not held against the code outside it") {
  const bool isFixed = GENERATE(true, false);
  const ScratchFolder folder;
  folder.write("a.cu",
               std::string(isFixed ? "#define SINGLE\n#ifdef SINGLE\n" : "\n#ifndef WIDE\n") +
                   "typedef float real;\n"
                   "#else\n"
                   "typedef double real;\n"
                   "void clear(real *d) { cudaMemset(d, 0, 8); }\n"
                   "#endif\n"
                   "void fetch(real *h, real *d, int n) {\n"
                   "  cudaMemcpy(h, d, n * sizeof(float), cudaMemcpyDeviceToHost);\n"
                   "}\n");
  CHECK(findingsIn(runCutidy(folder, {}).out) ==
        (isFixed ? Lines{} : Lines{"a.cu:9 cuda-size-mismatch"}));
}

TEST_CASE("a source that only sees a switch's default is not parsed again") {
  const ScratchFolder folder;
  folder.write("options.h", "#pragma once\n#ifndef STAGED\n#define STAGED 0\n#endif\n");
  folder.write("a.cu", "#include \"options.h\"\n" + faultUnder("#if STAGED"));
  // With the switch on, this would not parse, which would spoil the whole configuration.
  folder.write("b.cu", "#include \"options.h\"\nstatic_assert(STAGED == 0);\n"
                       "void wait() { cudaDeviceSynchronize(); }\n");
  CHECK_THAT(runCutidy(folder, {}).out, ContainsSubstring("warning: with -DSTAGED, "));
}

TEST_CASE("a switch is tried although its header's guard has a value") {
  const ScratchFolder folder;
  folder.write("options.h", "#ifndef OPTIONS_H\n#define OPTIONS_H 1\n#define FAST 1\n#endif\n");
  folder.write("a.cu", "#include \"options.h\"\n" + faultUnder("#if !FAST"));
  CHECK_THAT(runCutidy(folder, {}).out, ContainsSubstring("warning: with FAST=0, "));
}

TEST_CASE("an option is tried although another vendor's branch needs an absent header for it") {
  const ScratchFolder folder;
  folder.write("a.cu",
               "#ifdef __HIPCC__\n#ifdef COLLECTIVES\n#include <rccl/rccl.h>\n#endif\n#endif\n"
               "#ifdef COLLECTIVES\n#include <nccl.h>\n#endif\n" +
                   faultUnder("#ifdef COLLECTIVES"));
  CHECK_THAT(runCutidy(folder, {}).out, ContainsSubstring("warning: with -DCOLLECTIVES, "));
}

TEST_CASE("an option in a common header costs a parse only where it matters") {
  const auto [member, isLinted] = GENERATE(table<std::string, bool>({
      {"static int stages();", true},
      {"int stages;", false},
  }));
  const ScratchFolder folder;
  folder.write("common.h",
               "struct Job {\n  int size;\n#ifdef STAGED\n" + member + "\n#endif\n};\n");
  const auto usesJob = [](int number) {
    return "#include \"common.h\"\nvoid use" + std::to_string(number) +
           "(Job *job) { cudaSetDevice(job->size); }\n";
  };
  folder.write("a.cu", usesJob(0) + "#ifdef STAGED\n" + copiesToPointer() + "#endif\n");
  for (int number = 1; number <= 30; ++number)
    folder.write("other" + std::to_string(number) + ".cu", usesJob(number));
  const Outcome outcome = runCutidy(folder, {});
  INFO(outcome);
  CHECK(findingsIn(outcome.out).size() == (isLinted ? 1U : 0U));
}

TEST_CASE("a hidden branch that only indexes device memory is linted too") {
  const auto [array, findings] = GENERATE(table<std::string, Lines>({
      {"device", {"a.cu:5 cuda-host-deref"}},
      {"host", {}},
  }));
  const ScratchFolder folder;
  folder.write("a.cu", "void run(float *host) {\n  float *device;\n  cudaMalloc(&device, 4);\n"
                       "#ifdef TRACE\n  " +
                           array + "[0] = 1;\n#endif\n  cudaFree(device);\n}\n");
  const Outcome outcome = runCutidy(folder, {});
  CHECK(findingsIn(outcome.out) == findings);
  CHECK(llvm::StringRef(outcome.err).contains("also linted") == !findings.empty());
}

TEST_CASE("nothing is said to be missing in a configuration that is only guessed") {
  const ScratchFolder folder;
  folder.write("a.cu", "float run() {\n  float *d, sum = 0;\n  cudaMalloc(&d, 4);\n"
                       "#ifdef CLEARS\n  cudaMemset(d, 0, 4);\n#endif\n"
                       "#ifdef FETCHES\n  cudaMemcpy(&sum, d, 4, cudaMemcpyDeviceToHost);\n#endif\n"
                       "  cudaFree(d);\n  return sum;\n}\n");
  CHECK(findingsIn(runCutidy(folder, {}).out).empty());
  CHECK(findingsIn(runCutidy(folder, {"--", "-DFETCHES"}).out) ==
        Lines{"a.cu:8 cuda-uninitialized-read"});
}

TEST_CASE("a branch that is not an option of this build is left off") {
  const std::string source =
      GENERATE(faultUnder("#if 0"), faultUnder("#ifdef _WIN32"), faultUnder("#ifdef OFF"),
               faultUnder("#ifdef STAGED", "UnknownType value;\n"),
               faultUnder("#ifdef STAGED", "#error not supported\n"),
               faultUnder("#ifdef STAGED", "#include <uninstalled.h>\n"));
  const ScratchFolder folder;
  folder.write("a.cu", source);
  INFO(source);
  CHECK(runCutidy(folder, {"--strict", "--", "-UOFF"}).status == 0);
}

TEST_CASE("a compile database gives the only configuration") {
  const ScratchFolder folder;
  folder.write("a.cu", faultUnder("#ifdef STAGED"));
  folder.write("compile_commands.json", R"([{"directory": ")" + folder.path() +
                                            R"(", "file": "a.cu", "command": "nvcc -c a.cu"}])");
  CHECK(runCutidy(folder, {}).status == 0);
  CHECK(runCutidy(folder, {"--"}).status == 1);
}

TEST_CASE("a finding that both configurations have is reported once, with its fix") {
  const ScratchFolder folder;
  folder.write("a.cu", copiesToPointer() + "#ifdef STAGED\n" + correctProgram + "#endif\n");
  const Outcome outcome = runCutidy(folder, {});
  CHECK(findingsIn(outcome.out) == Lines{"a.cu:4 cuda-address-of-pointer"});
  CHECK_THAT(outcome.out, ContainsSubstring("fix |") && !ContainsSubstring("with -D"));
}

} // namespace cutidy::test
