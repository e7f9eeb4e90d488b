#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

TEST_CASE("bad usage is named and gives status 2") {
  const auto [arguments, message] = GENERATE(table<Lines, std::string>({
      {{"--chekcs=x"}, "unknown option '--chekcs'; did you mean '--checks'?"},
      {{"-Iinclude"}, "compiler flags go after '--'"},
      {{"--checks=cuda-pich"}, "'cuda-pich'; did you mean 'cuda-pitch'?"},
      {{"--warnings-as-errors=bugprone-*"}, "no check matches 'bugprone-*'"},
      {{"--checks=-*"}, "no check is enabled"},
      {{"explain", "host-deref"}, "did you mean 'cuda-host-deref'?"},
      {{"explian"}, "did you mean 'explain'?"},
      {{"absent.cu"}, "cannot read 'absent.cu'"},
      {{"notes.txt"}, "'notes.txt' is not a CUDA, C or C++"},
      {{"plain"}, "nothing to analyse"},
      {{"-p", "plain"}, "no compile_commands.json at 'plain'"},
      {{"-p"}, "-p needs a value"},
      {{"-j", "many"}, "'many' is not a number"},
      {{"--strict=maybe"}, "'maybe' is neither true nor false"},
      {{"--fail-on=always"}, "'always' is not warning, error or never"},
      {{"--header-filter=("}, "not a regular expression"},
      {{"--line-filter=[{]"}, "--line-filter: expected JSON"},
      {{"--config={Check: x}"}, "did you mean 'Checks'?"},
      {{"--config-file=absent.yaml"}, "cannot read 'absent.yaml'"},
      {{"--cuda-path=plain"}, "no CUDA toolkit at 'plain'"},
      {{"--cache-dir=notes.txt/cache"}, "notes.txt/cache"},
      {{"-o", "absent/report"}, "its folder does not exist"},
      {{"-o", "a.cu"}, "names a source file"},
  }));
  const ScratchFolder folder;
  folder.write("a.cu", correctProgram);
  folder.write("notes.txt", "");
  folder.write("plain/a.cpp", "int main() {}\n");
  const Outcome outcome = runCutidy(folder, arguments);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, StartsWith("cutidy: error: ") && ContainsSubstring(message));
  CHECK(folder.read("a.cu") == correctProgram);
}

TEST_CASE("the program describes itself and its checks") {
  const ScratchFolder folder;
  CHECK_THAT(runCutidy(folder, {"--version"}).out, StartsWith("cutidy "));
  CHECK_THAT(runCutidy(folder, {"--help"}).out,
             ContainsSubstring("--header-filter=REGEX") && ContainsSubstring("explain"));
  CHECK_THAT(runCutidy(folder, {"explain", "cuda-pitch"}).out, ContainsSubstring("pitch"));
  CHECK_THAT(runCutidy(folder, {"explain"}).out, ContainsSubstring("cuda-host-deref\n"));
  CHECK(runCutidy(folder, {"-list-checks", "-checks", "-*,cuda-pitch"}).out ==
        "Enabled checks:\n    cuda-pitch\n");
}

TEST_CASE("findings go to standard output and decide the status") {
  const ScratchFolder folder;
  folder.write("explain/bad.cu", readsDeviceMemory());
  folder.write("good.cu", correctProgram);

  const Outcome good = runCutidy(folder, {"check", "good.cu"});
  CHECK(good.status == 0);
  CHECK(good.out.empty());
  CHECK_THAT(good.err, ContainsSubstring("no findings in 1 file"));

  const Outcome bad = runCutidy(folder, {"--quiet", "explain"});
  CHECK(bad.status == 1);
  CHECK_THAT(bad.out, StartsWith("explain/bad.cu:4:") && !ContainsSubstring("\033"));
  CHECK(bad.err.empty());

  CHECK(runCutidy(folder, {"--fail-on=never"}).status == 0);
  CHECK(runCutidy(folder, {"--fail-on=error"}).status == 0);
  const Outcome error = runCutidy(folder, {"--fail-on=error", "--warnings-as-errors=*"});
  CHECK(error.status == 1);
  CHECK_THAT(error.out, ContainsSubstring(": error: "));
  CHECK_THAT(runCutidy(folder, {"--use-color"}).out, ContainsSubstring("\033["));

  CHECK(runCutidy(folder, {"-o", "report.txt"}).out.empty());
  CHECK(folder.read("report.txt") == bad.out);
}

TEST_CASE("output that cannot be written is not a success") {
  const ScratchFolder folder;
  folder.write("a.cu", readsDeviceMemory());
  const Outcome outcome = runCutidy(folder, {"--fail-on=never", "-o", "/dev/full"});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, ContainsSubstring("cannot write '/dev/full'"));
}

TEST_CASE("filters and comments choose among findings") {
  const ScratchFolder folder;
  folder.write("lib.cuh", "inline " + readsDeviceMemory());
  folder.write("a.cu", "namespace lib {\n#include \"lib.cuh\"\n}\n" + readsDeviceMemory());
  folder.write("silent.cu", readsDeviceMemory(std::string(" // NO") + "LINT(cuda-host-deref)"));
  const auto found = [&](const std::string &option) {
    return findingsIn(runCutidy(folder, {"a.cu", option}).out);
  };
  const std::string inSource = "a.cu:7 cuda-host-deref";
  const std::string inHeader = "lib.cuh:4 cuda-host-deref";
  CHECK(found("-j1") == Lines{inSource, inHeader});
  CHECK(found("--header-filter=lib") == Lines{inSource, inHeader});
  CHECK(found("--header-filter=") == Lines{inSource});
  CHECK(found("--exclude-header-filter=cuh?$") == Lines{inSource});
  CHECK(found(R"(--line-filter=[{"name":"lib.cuh"},{"name":"a.cu","lines":[[1,2]]}])") ==
        Lines{inHeader});
  CHECK(found("--checks=-cuda-host-deref").empty());

  const Outcome silent = runCutidy(folder, {"silent.cu"});
  CHECK(silent.status == 0);
  CHECK_THAT(silent.err, ContainsSubstring("1 silenced by comments"));
}

TEST_CASE("extra arguments go before and after the flags") {
  const ScratchFolder folder;
  folder.write("a.cu", "#ifdef ON\n" + readsDeviceMemory() + "#endif\n");
  CHECK(runCutidy(folder, {"--extra-arg=-DON", "--", "-UON"}).status == 1);
  CHECK(runCutidy(folder, {"--extra-arg-before=-DON", "--", "-UON"}).status == 0);
  CHECK(runCutidy(folder, {"--extra-arg-before", "-D", "--extra-arg-before", "ON"}).status == 1);
}

TEST_CASE("progress is shown on a terminal only") {
  const ScratchFolder folder;
  folder.write("a.cu", correctProgram);
  CHECK_THAT(runCutidy(folder, {"--no-cache"}).err, !ContainsSubstring("[1/1]"));
  const Outcome onTerminal =
      runProgram({"script", "-qec", "'" CUTIDY_PROGRAM "' --no-cache", "/dev/null"}, folder.path(),
                 {"TERM=xterm"});
  if (onTerminal.status == 127)
    SKIP("util-linux's script is not installed");
  CHECK_THAT(onTerminal.out, ContainsSubstring("[1/1] a.cu"));
}

} // namespace cutidy::test
