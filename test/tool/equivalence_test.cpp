// However a lint is split, cached or sped up, its report is the same.

#include "test/support/generated_tree.h"
#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <llvm/Support/Process.h>

namespace cutidy::test {
namespace {

/// CUTIDY_SEEDS=100 makes a longer search.
unsigned seedCount() {
  return std::stoul(llvm::sys::Process::GetEnv("CUTIDY_SEEDS").value_or("4"));
}

std::string reportOf(const ScratchFolder &folder, Lines arguments) {
  arguments.emplace_back("--strict");
  const Outcome outcome = runCutidy(folder, arguments);
  INFO(outcome);
  REQUIRE(outcome.status != 2);
  return outcome.out;
}

std::string mergedShards(const ScratchFolder &folder, unsigned count) {
  Lines merge = {"merge"};
  for (unsigned index = 1; index <= count; ++index) {
    merge.push_back(std::to_string(index) + ".json");
    reportOf(folder, {"--shard=" + std::to_string(index) + "/" + std::to_string(count),
                      "--format=json", "-o", merge.back()});
  }
  return runCutidy(folder, merge).out;
}

} // namespace

TEST_CASE("a generated program's report is the same whole, sharded and with each shortcut off") {
  const unsigned seed = GENERATE(range(0U, seedCount()));
  CAPTURE(seed);
  const ScratchFolder folder;
  GeneratedProgram(seed).writeTo(folder, "app");
  const std::string whole = reportOf(folder, {});
  REQUIRE_FALSE(whole.empty());
  CHECK(mergedShards(folder, 2 + (seed % 3)) == whole);
  for (const std::string shortcut : {"prefixes", "skipping", "selection", "rationing"}) {
    CAPTURE(shortcut);
    CHECK(reportOf(folder, {"--no-cache", "--no-shortcuts=" + shortcut}) == whole);
  }
}

TEST_CASE("a generated program's report after each edit is the same from a warm cache") {
  const unsigned seed = GENERATE(range(0U, seedCount()));
  const ScratchFolder folder;
  GeneratedProgram program(seed);
  program.writeTo(folder, "app");
  REQUIRE_FALSE(reportOf(folder, {"--cache-dir=.cache"}).empty());
  for (int edits = 1; edits <= 3; ++edits) {
    CAPTURE(seed, edits);
    program.edit();
    program.writeTo(folder, "app");
    CHECK(reportOf(folder, {"--cache-dir=.cache"}) == reportOf(folder, {"--no-cache"}));
  }
}

TEST_CASE("a generated program's report is the same beside another with the same names") {
  const unsigned seed = GENERATE(range(0U, seedCount()));
  CAPTURE(seed);
  const ScratchFolder folder;
  GeneratedProgram(seed).writeTo(folder, "app");
  const std::string alone = reportOf(folder, {});
  GeneratedProgram(seed + 1'000).writeTo(folder, "other");
  const std::string other = reportOf(folder, {"other"});
  REQUIRE(other != alone);
  CHECK(reportOf(folder, {}) == alone + other);
}

} // namespace cutidy::test
