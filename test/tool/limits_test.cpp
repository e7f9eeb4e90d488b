#include "support/sizes.h"
#include "support/whole_files.h"
#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

namespace cutidy::test {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::ContainsSubstring;

/// Defines `M12`, which expands to 10 to the 12 copies of `leaf`.
std::string hugeMacro(const std::string &leaf) {
  std::string text = "#define M0 " + leaf;
  for (int level = 1; level <= 12; ++level) {
    text += "\n#define M" + std::to_string(level);
    for (int copy = 0; copy < 10; ++copy)
      text += " M" + std::to_string(level - 1);
  }
  return text + "\n";
}

const std::string eatsMemory = hugeMacro("x") + "#define SAME(x) x\nSAME(M12)\n";
const std::string takesForever = hugeMacro("") + "M12\n";
const std::string plainCxx = "#include <cuda_runtime_api.h>\n" + readsDeviceMemory();
const Lines plainFinding = {"good.cpp:5 cuda-host-deref"};

/// Runs a line of shell, in which "$0" is the program.
Outcome runShell(const ScratchFolder &folder, const std::string &line) {
  return runProgram({"bash", "-o", "pipefail", "-c", line, CUTIDY_PROGRAM}, folder.path());
}

/// Goes before a command for which permissions count, even under root.
std::string withoutPrivilege() {
  return ::geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-dac_override " : "";
}

void skipUnlessPermissionsCount(const ScratchFolder &folder) {
  if (runShell(folder, withoutPrivilege() + "true").status != 0)
    SKIP("setpriv cannot take root's privilege away here");
}

Lines temporaryFilesIn(const std::string &folder) {
  Lines found;
  for (const fs::directory_entry &entry : fs::recursive_directory_iterator(folder))
    if (entry.path().extension() == ".tmp")
      found.push_back(entry.path());
  return found;
}

} // namespace

TEST_CASE("a file past a limit costs only itself, and the message names the limit", "[limits]") {
  const auto [source, command, message] = GENERATE(table<std::string, std::string, std::string>({
      {eatsMemory, "\"$0\" --no-cache --parse-memory=200M",
       "needed more than 200 MiB of memory; --parse-memory raises the limit"},
      {eatsMemory, "ulimit -v 409600; \"$0\" --no-cache -j8",
       "ran out of memory; ulimit -v allows 400 MiB"},
      {takesForever, "\"$0\" --no-cache --parse-timeout=1",
       "did not finish in 1 s; --parse-timeout raises the limit"},
  }));
  const ScratchFolder folder;
  folder.write("bad.cpp", source);
  folder.write("good.cpp", plainCxx);
  const Outcome outcome = runShell(folder, command + " bad.cpp good.cpp");
  CHECK(outcome.status == 2);
  CHECK(findingsIn(outcome.out) == plainFinding);
  CHECK_THAT(outcome.err, ContainsSubstring("bad.cpp was not analysed: the parser " + message));
}

TEST_CASE("a run that is itself out of memory says so", "[limits]") {
  const ScratchFolder folder;
  folder.write("good.cpp", plainCxx);
  folder.write("compile_commands.json", "");
  fs::resize_file(folder.path("compile_commands.json"), 1U << 30U);
  const Outcome outcome = runShell(folder, "ulimit -v 409600; \"$0\" --no-cache");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, ContainsSubstring("memory"));
}

TEST_CASE("an interrupted run leaves no worker and no temporary file", "[limits]") {
  const std::string signal = GENERATE("INT", "KILL");
  const ScratchFolder folder;
  folder.write("slow.cu", takesForever);
  // Only the program itself is signalled. `cat` ends once no worker holds the pipe either.
  const Outcome outcome =
      runShell(folder, "{ timeout --foreground -s " + signal +
                           " 0.7 \"$0\" --cache-dir=.cache; true; } | timeout 5 cat");
  CHECK(outcome.status == 0);
  CHECK(temporaryFilesIn(folder.path()).empty());
}

TEST_CASE("Ctrl-C while files are replaced leaves all old or all new", "[limits]") {
  const ScratchFolder folder;
  const std::array<std::string, 2> paths = {folder.path("a.cu"), folder.path("b.cu")};
  const std::array<std::string, 2> texts = {std::string(100'000, 'x'), std::string(50'000, 'y')};
  for (unsigned round = 0; round < 20; ++round) {
    for (const std::string &path : paths)
      folder.write(path, texts[0]);
    const auto before = std::signal(SIGINT, SIG_DFL);
    const pid_t child = ::fork();
    if (child == 0)
      for (std::size_t turn = 0;; turn ^= 1U)
        llvm::consumeError(support::replaceFiles(
            {{paths[0], texts.at(turn)}, {paths[1], texts.at(turn)}}, support::Durability::Cached));
    std::ignore = std::signal(SIGINT, before);
    REQUIRE(child > 0);
    ::usleep(2'000 + (170 * round));
    ::kill(child, SIGINT);
    ::waitpid(child, nullptr, 0);
    const std::string text = folder.read(paths[0]);
    REQUIRE(((text == texts[0] || text == texts[1]) && folder.read(paths[1]) == text));
    REQUIRE(temporaryFilesIn(folder.path()).empty());
  }
}

TEST_CASE("a fix that cannot be written in one file touches no other", "[limits]") {
  const ScratchFolder folder;
  const std::string small =
      "#include <cuda_runtime_api.h>\n#include <stdlib.h>\n" + copiesToPointer();
  const std::string large = small + "// " + std::string(9'000, 'x') + "\n";
  folder.write("a/a.cpp", small);
  folder.write("b/b.cpp", large);
  const Outcome outcome = runShell(folder, "(ulimit -f 8; \"$0\" --no-cache --fix) 2>&1 | cat");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.out, ContainsSubstring("cannot write 'b/b.cpp': File too large"));
  CHECK(folder.read("a/a.cpp") == small);
  CHECK(folder.read("b/b.cpp") == large);
  CHECK(temporaryFilesIn(folder.path()).empty());
}

TEST_CASE("a cache that is full, read-only or foreign costs only time", "[limits]") {
  const ScratchFolder folder;
  for (const char *name : {"a.cpp", "b.cpp", "c.cpp"})
    folder.write(name, plainCxx);
  const std::string lint = "\"$0\" --cache-dir=.cache/own --quiet";
  std::string line;
  SECTION("full") {
    line = "(ulimit -f 1; " + lint + ") | cat";
  }
  SECTION("read-only") {
    skipUnlessPermissionsCount(folder);
    const std::string made = GENERATE(".cache", ".cache/own");
    line = "mkdir -p " + made + "; chmod a-w " + made + "; " + withoutPrivilege() + lint;
  }
  SECTION("foreign") {
    const std::string spoil =
        GENERATE("echo text >$f", "mkdir $f", "mkfifo $f", "ln -s ../../a.cpp $f");
    line = lint + " >/dev/null; for f in .cache/own/*; do rm $f; " + spoil + "; done; " + lint;
  }
  SECTION("shared by two runs that keep emptying it") {
    line = lint + " --cache-size=0 >other & " + lint +
           " --cache-size=0 >own; s=$?; wait; cmp own other && cat own && exit $s";
  }
  const Outcome outcome = runShell(folder, line);
  INFO(line);
  CHECK(outcome.status == 1);
  CHECK(findingsIn(outcome.out) ==
        Lines{"a.cpp:5 cuda-host-deref", "b.cpp:5 cuda-host-deref", "c.cpp:5 cuda-host-deref"});
  CHECK(outcome.err.empty());
  CHECK(folder.read("a.cpp") == plainCxx);
  CHECK(temporaryFilesIn(folder.path()).empty());
}

TEST_CASE("the cache is cut down to --cache-size, also by a run that adds nothing", "[limits]") {
  const ScratchFolder folder;
  folder.write("good.cpp", plainCxx);
  runCutidy(folder, {"--cache-dir=.cache"});
  REQUIRE_FALSE(fs::is_empty(folder.path(".cache")));
  CHECK(findingsIn(runCutidy(folder, {"--cache-dir=.cache", "--cache-size=0"}).out) ==
        plainFinding);
  CHECK(fs::is_empty(folder.path(".cache")));
  CHECK_THAT(runCutidy(folder, {"--cache-size=500"}).err,
             ContainsSubstring("--cache-size: '500' is not a size such as 500M or 4G"));
}

TEST_CASE("a C file that includes a C++ header costs only itself", "[limits]") {
  const ScratchFolder folder;
  folder.write("good.cpp", plainCxx);
  folder.write("odd.c", "#include <iostream>\nvoid f(void) { cudaFree(0); }\n");
  CHECK(findingsIn(runCutidy(folder, {}).out) == plainFinding);
}

TEST_CASE("sizes are read and written in powers of 1024", "[limits]") {
  const auto read = [](const char *text) {
    return llvm::expectedToOptional(support::parseSize(text));
  };
  CHECK(read("1.5G") == 3ULL << 29U);
  CHECK(read("64 MiB") == 64ULL << 20U);
  CHECK(read("2kb") == 2048U);
  for (const char *wrong : {"", "G", "-1G", "1.2.3G", "4X", "4 B", "99999999999T"})
    CHECK_FALSE(read(wrong));
  CHECK(support::formatSize(3ULL << 29U) == "1.5 GiB");
  CHECK(support::formatSize(200ULL << 20U) == "200 MiB");
}

TEST_CASE("deeply nested settings and databases are refused, not followed", "[limits]") {
  const auto [name, start, message] = GENERATE(table<std::string, std::string, std::string>({
      {"compile_commands.json", "", "it nests too deeply"},
      {".cutidy", "Checks: ", ".cutidy:1: "},
  }));
  const ScratchFolder folder;
  folder.write("good.cpp", plainCxx);
  folder.write(name, start + std::string(200'000, '['));
  const Outcome outcome = runCutidy(folder, {});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, ContainsSubstring(message));
}

} // namespace cutidy::test
