#include "support/files.h"
#include "test/runtime/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <map>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// The findings that each scenario's marks call for. A mark in a helper names its scenario.
std::map<std::string, std::vector<std::string>> scenariosIn(const std::string &file) {
  const std::string text = llvm::cantFail(support::readFile(dataFile(file)));
  const llvm::Regex start(R"(^SCENARIO\((.+)\))");
  const llvm::Regex mark(R"(// expect\(?([[:alpha:]]*)\)?: (.+))");
  std::map<std::string, std::vector<std::string>> scenarios;
  std::string current;
  unsigned number = 0;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    ++number;
    llvm::SmallVector<llvm::StringRef> parts;
    if (start.match(line, &parts))
      scenarios.try_emplace(current = parts[1]);
    else if (mark.match(line, &parts))
      scenarios[parts[1].empty() ? current : parts[1].str()].push_back(
          (file + ":" + llvm::Twine(number) + " " + parts[2]).str());
  }
  return scenarios;
}

void checkScenarios(const std::string &file, const std::string &program,
                    const std::string &option) {
  const auto scenarios = scenariosIn(file);
  REQUIRE_FALSE(scenarios.empty());
  for (const auto &[name, expected] : scenarios) {
    const Outcome bad = runSanitized({option}, {program, name, "bad"});
    const Outcome good = runSanitized({option}, {program, name, "good"});
    CAPTURE(name, bad, good);
    CHECK(findingsIn(bad.err) == expected);
    CHECK(bad.status == 1);
    CHECK_THAT(bad.out, !ContainsSubstring("failed: "));
    CHECK(good.status == 0);
  }
}

TEST_CASE("run: memory mistakes and their twins, on the host device") {
  checkScenarios("memory.cu", buildForHost("memory.cu"), "--device=host");
}

TEST_CASE("run: the same with the stack protector's layout, on the host device") {
  checkScenarios(
      "memory.cu",
      buildProgram("memory.cu", {"-g", "-Xcompiler=-fstack-protector-strong", "-cudart=shared"}),
      "--device=host");
}

TEST_CASE("run: optimised code raises no alarm, on the host device") {
  const std::string program = buildProgram("memory.cu", {"-g", "-O2", "-cudart=shared"});
  for (const auto &[name, expected] : scenariosIn("memory.cu")) {
    const Outcome good = runSanitized({"--device=host"}, {program, name, "good"});
    CAPTURE(name, good);
    CHECK(good.status == 0);
  }
  CHECK(findingsIn(runSanitized({"--device=host"}, {program, "stackOverflow", "bad"}).err) ==
        scenariosIn("memory.cu").at("stackOverflow"));
}

TEST_CASE("run: is a good guest, on the host device") {
  checkScenarios("guest.cu", buildForHost("guest.cu"), "--device=host");
}

TEST_CASE("run: memory mistakes and their twins, on a GPU", "[gpu]") {
  requireGpu();
  checkScenarios("memory.cu", buildForGpu("memory.cu"), "--device=gpu");
}

TEST_CASE("run: is a good guest, on a GPU", "[gpu]") {
  requireGpu();
  checkScenarios("guest.cu", buildForGpu("guest.cu"), "--device=gpu");
}

TEST_CASE("run: kernels, the driver API and cuBLAS, on a GPU", "[gpu]") {
  requireGpu();
  const std::string program = buildForGpu("kernels.cu", {"-lcuda", "-lcublas"});
  checkScenarios("kernels.cu", program, "--verify-reductions");
  CHECK_THAT(runSanitized({"--verify-reductions"}, {program, "cublasReductions", "good"}).err,
             ContainsSubstring(", 6 reductions verified"));
  CHECK_THAT(runSanitized({}, {program, "cublasReductions", "good"}).err,
             !ContainsSubstring("verified"));
}

TEST_CASE("run: a managed variable may lead a kernel to any block, on a GPU", "[gpu]") {
  requireGpu();
  checkScenarios("managed.cu", buildForGpu("managed.cu"), "--device=gpu");
}

TEST_CASE("run: a kernel that was built for another architecture, on a GPU", "[gpu]") {
  requireGpu();
  // sm_110 is Jetson's alone.
  const std::string program =
      buildProgram("memory.cu", {"-g", "-gencode=arch=compute_110,code=sm_110"});
  const Outcome outcome = runSanitized({}, {program, "blockTooLarge", "good"});
  INFO(outcome);
  CHECK(findingsIn(outcome.err).size() == 1);
  CHECK_THAT(outcome.err, ContainsSubstring("CUDA_ERROR_NO_BINARY_FOR_GPU [cuda-api-error]"));
}

TEST_CASE("run: NPP's reductions, on a GPU", "[gpu]") {
  requireGpu();
  const std::string program = buildForGpu("npp.cu", {"-lnppc", "-lnpps", "-lnppist"});
  checkScenarios("npp.cu", program, "--verify-reductions");
  CHECK_THAT(runSanitized({"--verify-reductions"}, {program, "everyReduction", "good"}).err,
             ContainsSubstring(", 68 reductions verified"));
}

TEST_CASE("conformance: the host device answers as the hardware does") {
  const Outcome outcome = runSanitized({"--device=host"}, {buildForHost("conformance.cu")});
  CHECK(outcome.out == llvm::cantFail(support::readFile(dataFile("conformance.txt"))));
}

TEST_CASE("conformance: the hardware answers as recorded, on a GPU", "[gpu]") {
  requireGpu();
  const std::string program = buildForGpu("conformance.cu");
  const std::string recorded = llvm::cantFail(support::readFile(dataFile("conformance.txt")));
  CHECK(runProgram({program}, dataFile("")).out == recorded);
  CHECK(runSanitized({}, {program}).out == recorded);
}

} // namespace
} // namespace cutidy::test
