#include "test/report/documents.h"
#include "test/runtime/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <filesystem>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("run: a report in another format has the counts, or why there was no check", "[live]") {
  const ScratchFolder folder;
  const Outcome outcome = runSanitized({"--device=host", "--format=json", "-o", folder.path("r")},
                                       {buildForHost("guest.cu"), "manyCalls", "bad"});
  CHECK(outcome.status == 1);
  CHECK(findingsIn(outcome.err).empty());
  CHECK(textAt(folder.read("r"), "findings/0/occurrences") == "24000");
  CHECK_THAT(textAt(folder.read("r"), "findings/0/file"), ContainsSubstring("data/guest.cu"));

  const Outcome silent =
      runSanitized({"--device=host", "--format=sarif", "-o", folder.path("r")}, {"true"});
  CHECK(silent.status == 125);
  CHECK(textAt(folder.read("r"), "runs/0/invocations/0/executionSuccessful") == "false");
}

TEST_CASE("confirm: every format has the verdicts", "[live]") {
  const ScratchFolder folder;
  std::filesystem::copy(CUTIDY_SOURCE_DIR "/test/report/data/version-1/src", folder.path());
  const Outcome outcome = runCutidy(folder, {"confirm", "--device=host", "--format=json"});
  CHECK(outcome.status == 1);
  CHECK(textAt(outcome.out, "findings/0/verdict/name") == "not reached");
  CHECK(textAt(outcome.out, "findings/1/verdict/name") == "confirmed");

  folder.write("confirmed.json", outcome.out);
  runCutidy(folder, {"--format=json", "-o", "linted.json"});
  for (const std::string format : {"text", "sarif", "gitlab", "github", "html"})
    CHECK_THAT(
        runCutidy(folder, {"merge", "linted.json", "confirmed.json", "--format", format}).out,
        ContainsSubstring("not reached"));
}

} // namespace
} // namespace cutidy::test
