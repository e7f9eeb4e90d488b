#include "test/runtime/programs.h"
#include "tool/run/confirm/sanitizer.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::Matches;

/// An overflow that happens, one that needs another input, one in dead code, and a short grid.
constexpr const char *launches = R"(__global__ void fill(int *out) { out[threadIdx.x] = 1; }
__global__ void upTo(int *out, int n) { if (threadIdx.x < n) out[threadIdx.x] = 1; }
int main(int argc, char **) {
  int *first, *second, *third, *fourth;
  cudaMalloc(&first, (argc > 5 ? 32 : 64) * sizeof(int));
  cudaMalloc(&second, 32 * sizeof(int));
  cudaMalloc(&third, 32 * sizeof(int));
  cudaMalloc(&fourth, 64 * sizeof(int));
  fill<<<1, 64>>>(first);
  fill<<<1, 64>>>(second);
  upTo<<<1, 32>>>(fourth, 64);
  if (argc > 1)
    fill<<<1, 64>>>(third);
  return cudaDeviceSynchronize();
}
)";

TEST_CASE("confirm: compute-sanitizer's log gives one fault for each access and launch") {
  const auto fault = [](const std::string &thread, const std::string &launchLine) {
    return "========= Invalid __global__ read of size 4 bytes\n"
           "=========     at sum(int *, int)+0x80 in /my src/sum.cu:7\n"
           "=========     by thread (" +
           thread +
           ",0,0) in block (3,0,0)\n"
           "=========     Access to 0x7fc478800168 is out of bounds\n"
           "=========     Saved host backtrace up to driver entry point at kernel launch time\n"
           "=========         Host Frame: main in /my src/sum.cu:" +
           launchLine +
           " [0x8e8c] in /my src/sum\n"
           "========= \n";
  };
  const std::vector<tool::Report> reports = tool::readSanitizerLog(
      "========= COMPUTE-SANITIZER\n" + fault("232", "20") + fault("233", "20") +
      fault("232", "21") +
      "========= Program hit cudaErrorInvalidValue (error 1)\n"
      "=========         Host Frame: main in /my src/sum.cu:30 [0x8f00] in /my src/sum\n");
  REQUIRE(reports.size() == 2);
  CHECK(reports[0].occurrences == 2);
  CHECK(reports[0].diagnosis.finding.message ==
        "compute-sanitizer saw an invalid __global__ read of size 4 bytes by thread (232,0,0) in "
        "block (3,0,0)");
  CHECK(reports[0].diagnosis.finding.location == report::Location{"/my src/sum.cu", 7});
  CHECK(reports[1].diagnosis.lines ==
        std::vector<report::Location>{{"/my src/sum.cu", 7}, {"/my src/sum.cu", 21}});
}

TEST_CASE("confirm: the host device cannot check a kernel's accesses, and says so") {
  const ScratchFolder folder;
  folder.write("a.cu", launches);
  const Outcome outcome =
      runCutidy(folder, {"confirm", "--device=host", "--checks=-cuda-leak", "a.cu"});
  INFO(outcome);
  CHECK_THAT(outcome.out,
             ContainsSubstring("not checkable: kernels do not run on the host device"));
  CHECK_THAT(outcome.err, ContainsSubstring("1 not reached, 3 not checkable"));
}

TEST_CASE("confirm: compute-sanitizer tells the launches of one kernel apart, on a GPU", "[gpu]") {
  requireGpu();
  const ScratchFolder folder;
  folder.write("a.cu", launches);
  const Outcome outcome = runCutidy(folder, {"confirm", "--checks=-cuda-leak", "a.cu"});
  INFO(outcome);
  if (outcome.out.find("which is not installed") != std::string::npos)
    SKIP("needs compute-sanitizer");
  CHECK_THAT(outcome.out, Matches(R"([^]*a.cu:9:\d+: note: not reproduced[^]*)"));
  CHECK_THAT(outcome.out,
             ContainsSubstring(
                 "a.cu:1: note: confirmed: compute-sanitizer saw an invalid __global__ write"));
  CHECK_THAT(outcome.out,
             Matches(R"([^]*a.cu:11:\d+: note: not checkable: elements that are left[^]*)"));
  CHECK_THAT(outcome.out, Matches(R"([^]*a.cu:13:\d+: note: not reached[^]*)"));
}

} // namespace
} // namespace cutidy::test
