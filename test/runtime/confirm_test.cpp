#include "support/files.h"
#include "test/runtime/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::Matches;

/// Three findings: one that happens, one that does not with this input, and one in dead code.
constexpr const char *threeFindings = R"(#include <cuda_runtime.h>
int main(int argc, char **) {
  int host[8] = {}, *small = nullptr, *other = nullptr;
  cudaMalloc(&small, 4 * sizeof(int));
  cudaMalloc(&other, argc > 5 ? 16 : 32);
  cudaMemcpy(small, host, 32, cudaMemcpyHostToDevice);
  cudaMemset(other, 0, 32);
  if (argc > 1)
    cudaMemset(&small, 0, 8);
}
)";

std::string fixturePath(const std::string &name) {
  return CUTIDY_SOURCE_DIR "/fixtures/" + name;
}

TEST_CASE("confirm: each finding gets a verdict, and the status is a lint's") {
  const ScratchFolder folder;
  folder.write("three.cpp", threeFindings);
  const Outcome outcome = runCutidy(folder, {"confirm", "--device=host", "three.cpp"});
  INFO(outcome);
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out,
             ContainsSubstring("three.cpp:6: note: confirmed: cudaMemcpy writes 32 bytes"));
  CHECK_THAT(outcome.out, Matches(R"([^]*three.cpp:7:\d+: note: not reproduced[^]*)"));
  CHECK_THAT(outcome.out, Matches(R"([^]*three.cpp:9:\d+: note: not reached[^]*)"));
  CHECK_THAT(outcome.err, ContainsSubstring("1 confirmed, 1 not reproduced, 1 not reached, 4 CUDA "
                                            "calls checked, on the host device"));
}

TEST_CASE("confirm: --program runs the user's command, which no shell sees") {
  const ScratchFolder folder;
  folder.write("three.cpp", threeFindings);
  const std::string program = buildForHost("memory.cu");
  const auto confirm = [&](const std::string &command) {
    return runCutidy(folder, {"confirm", "--device=host", "--program", command, "three.cpp"});
  };
  CHECK_THAT(confirm("'" + program + "' hostRead good").err, ContainsSubstring("3 not reached"));
  CHECK_THAT(confirm("'" + program + "' hostRead bad").err, ContainsSubstring("saw 1 other fault"));

  const Outcome silent = confirm("echo $HOME;");
  CHECK(silent.status == 2);
  CHECK_THAT(silent.err, ContainsSubstring("$HOME;\n") && ContainsSubstring("3 not checkable"));
  CHECK_THAT(silent.out, ContainsSubstring("not checkable: no CUDA call was seen"));
}

TEST_CASE("confirm: --fix runs a fixed copy, and leaves the source alone") {
  const ScratchFolder folder;
  const std::string source = R"(#include <cuda_runtime.h>
int main() {
  int host[4] = {}, *device = nullptr;
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, host, sizeof host, cudaMemcpyDeviceToHost);
  cudaMemset(&device, 0, sizeof host);
}
)";
  folder.write("fixable.cpp", source);
  const Outcome outcome = runCutidy(folder, {"confirm", "--device=host", "--fix"});
  INFO(outcome);
  CHECK_THAT(outcome.out,
             Matches("[^]*fixable.cpp: before the fixes: 2 faults; after: [01] faults?\n"));
  CHECK(folder.read("fixable.cpp") == source);
}

TEST_CASE("confirm: what cannot be built is not checked, and says why") {
  const ScratchFolder folder;
  folder.write("library.cu", "void f() { cudaFree(0); }\n");
  CHECK_THAT(runCutidy(folder, {"confirm", "--device=host"}).err,
             ContainsSubstring("has no main function"));
  folder.write("main.cpp",
               "#include <cuda_runtime.h>\nvoid g();\nint main() { cudaFree(0); g(); }\n");
  const Outcome outcome = runCutidy(folder, {"confirm", "--device=host", "main.cpp"});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, ContainsSubstring("not checked: nvcc fails: "));
}

TEST_CASE("confirm: the host device confirms a fixture's diagnosis, but not its reduction") {
  const Outcome outcome =
      runCutidy({}, {"confirm", "--device=host", fixturePath("pitched_sum.cu")});
  INFO(outcome);
  CHECK_THAT(
      outcome.out,
      Matches(R"(fixture.*\npitched_sum +cuda-pitch:\d+ +cuda-pitch:\d+ +confirmed +136 +- +-\n)"));
  CHECK_THAT(outcome.err, ContainsSubstring("0 of 1 fixture passed, on the host device"));
  CHECK(outcome.status == 1);
}

TEST_CASE("confirm: every fixture passes, on a GPU", "[gpu]") {
  requireGpu();
  const Outcome outcome = runCutidy({}, {"confirm", fixturePath("")});
  INFO(outcome);
  CHECK(outcome.status == 0);
}

TEST_CASE("confirm: a fixture with a wrong answer fails, on a GPU", "[gpu]") {
  requireGpu();
  const ScratchFolder folder;
  std::string text = llvm::cantFail(support::readFile(fixturePath("pitched_sum.cu")));
  text.replace(text.find("answer: 136"), 11, "answer: 137");
  folder.write("wrong.cu", text);
  const Outcome outcome = runCutidy(folder, {"confirm", "wrong.cu", "--", "-I" + fixturePath("")});
  INFO(outcome);
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, ContainsSubstring("wrong: the fixed twin gives 136, not 137"));
}

} // namespace
} // namespace cutidy::test
