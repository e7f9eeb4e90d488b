#include "test/runtime/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <filesystem>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::EndsWith;
using Catch::Matchers::Matches;

Outcome runScenario(std::vector<std::string> options, const std::string &name,
                    const std::string &file = "memory.cu") {
  options.emplace_back("--device=host");
  return runSanitized(options, {buildForHost(file), name, "bad"});
}

/// A folder with a driver and a CUPTI of our own, and `./start`, which only starts that driver.
class MockMachine : public ScratchFolder {
public:
  MockMachine() {
    compileC(*this, {"-shared", "-o", "libcuda.so.1", dataFile("mock_driver.c"), "-ldl"});
    write("start.c", "int main(void) { return cuInit(0); }");
    compileC(*this, {"-o", "start", "start.c", "-L.", "-l:libcuda.so.1"});
    write("toolkit/include/cuda_runtime_api.h", "#define CUDART_VERSION 13000\n");
    write("toolkit/include/crt/host_defines.h", "");
    write("toolkit/lib64/libcupti.so.13", read("libcuda.so.1"));
  }

  [[nodiscard]] Outcome cutidy(std::vector<std::string> arguments, int gpus,
                               int version = 13000) const {
    arguments.insert(arguments.begin() + 1, "--cuda-path=toolkit");
    return runCutidy(*this, arguments,
                     {"LD_LIBRARY_PATH=" + path(), "MOCK_GPUS=" + std::to_string(gpus),
                      "MOCK_VERSION=" + std::to_string(version)});
  }
};

TEST_CASE("run: a report opens with the user's line, then the stack, then the history") {
  const std::string overflow = runScenario({}, "stackOverflow").err;
  CHECK_THAT(
      overflow,
      Matches(R"(memory.cu:\d+: warning: cudaMemcpy reads 20 bytes from 'values', which has )"
              R"(room for 16 \[cuda-buffer-overflow\]\n.*cudaMemcpy.*\n)"
              R"(memory.cu:\d+: note: called from here, in stackOverflow\n[^]*)"
              R"(note: 'values' holds 24 bytes, and is declared here as const int\[6\]; the )"
              R"(address is 8 bytes into it\n[^]*)"));
  CHECK_THAT(overflow, EndsWith("cutidy: 1 finding in 3 CUDA calls, on the host device, where "
                                "kernels do not run\n"));
  CHECK_THAT(runScenario({}, "copyAfterFree").err,
             Matches("[^]*the address is at the start of a block of 16 bytes of device memory[^]*"
                     "released here by cudaFree[^]*allocated here by cudaMalloc[^]*"));
}

TEST_CASE("run: repeats are counted, not printed") {
  const Outcome outcome = runScenario({}, "manyCalls", "guest.cu");
  CHECK(findingsIn(outcome.err).size() == 1);
  CHECK_THAT(outcome.err, ContainsSubstring("occurred 24000 times"));
}

TEST_CASE("run: without -g it still reports, and says what -g would add") {
  const std::string program = buildProgram("memory.cu", {"-cudart=shared"});
  const Outcome outcome = runSanitized({"--device=host"}, {program, "hostRead", "bad"});
  CHECK(outcome.status == 1);
  CHECK_THAT(
      outcome.err,
      ContainsSubstring("host code reads device memory, in hostRead(bool) [cuda-host-deref]"));
  CHECK_THAT(outcome.err, ContainsSubstring("build with -g"));
}

TEST_CASE("run: the exit status") {
  CHECK(runScenario({"--error-exitcode=42"}, "freedTwice").status == 42);
  CHECK(runScenario({"--error-exitcode=0"}, "hostRead").status == 139);
  CHECK(runScenario({"--checks=-*"}, "killedAfterwards", "guest.cu").status == 137);

  const std::string script = R"("$0" hostRead good; echo "$1"; exit 7)";
  const Outcome own = runSanitized({"--device=host", "--quiet"},
                                   {"sh", "-c", script, buildForHost("memory.cu"), "a $b 'c'"});
  CHECK(own.status == 7);
  CHECK(own.out == "a $b 'c'\n");
  CHECK(own.err.empty());
}

TEST_CASE("run: the program gets no descriptor of ours, and its reports while it runs") {
  const std::vector<std::string> listing{"ls", "/proc/self/fd"};
  CHECK(runSanitized({"--device=host"}, listing).out == runProgram(listing, "/").out);

  const std::string script = R"(for check in double-free mismatched-free; do
      "$0" "$1" bad; shift
      timeout 60 sh -c "until grep -q $check /proc/$$/fd/2; do sleep 0.05; done" && echo seen
    done)";
  CHECK(runSanitized({"--device=host"},
                     {"sh", "-c", script, buildForHost("memory.cu"), "freedTwice", "interiorFree"})
            .out == "seen\nseen\n");
}

TEST_CASE("run: a request to terminate reaches the program") {
  const std::string script =
      R"("$0" hostRead good; trap 'exit 9' TERM; kill $PPID; while :; do sleep 0.05; done)";
  CHECK(runSanitized({"--device=host"}, {"sh", "-c", script, buildForHost("memory.cu")}).status ==
        9);
}

TEST_CASE("run: checks can be turned off, and faults suppressed") {
  CHECK(runScenario({"--checks=-cuda-double-free"}, "freedTwice").status == 0);
  CHECK(runScenario({"--checks=-cuda-leak"}, "freedTwice").status == 1);

  const ScratchFolder folder;
  const auto statusWith = [&](const std::string &rules) {
    folder.write("rules", rules);
    return runScenario({"--suppressions", folder.path("rules")}, "freedTwice").status;
  };
  CHECK(statusWith("# why\ncuda-double-free: freed*\n") == 0);
  CHECK(statusWith("*:memory.cu") == 0);
  CHECK(statusWith("cuda-leak:freedTwice") == 1);
  CHECK(statusWith("cuda-double-free:other") == 1);
  CHECK(statusWith("cuda-duble-free:freedTwice") == 125);
  CHECK(statusWith("freedTwice") == 125);
}

TEST_CASE("run: NOLINT and .cutidy apply as they do to a lint") {
  const ScratchFolder folder;
  folder.write("twice.c", "int main(void) {\n"
                          "  cudaFree((void *)64); // NOLINT(cuda-mismatched-free)\n"
                          "  cudaSetDevice(99);\n"
                          "}\n");
  compileC(folder, {"-g", "twice.c", CUTIDY_BUILD_DIR "/lib/cutidy/libcutidy_host.so"});
  const Outcome outcome =
      runCutidy(folder, {"run", "--device=host", "-o", "report", "--", "./a.out"});
  CHECK(findingsIn(folder.read("report")) == std::vector<std::string>{"twice.c:3 cuda-api-error"});
  CHECK_THAT(outcome.err, ContainsSubstring("1 finding in 2 CUDA calls, 1 suppressed"));
  folder.write(".cutidy", "Checks: -cuda-api-error\n");
  CHECK(runCutidy(folder, {"run", "--device=host", "--", "./a.out"}).status == 0);
}

TEST_CASE("run: bad usage is status 125, with its cause") {
  const ScratchFolder folder;
  folder.write("text", "");
  for (const auto &[arguments, cause] : std::map<std::vector<std::string>, std::string>{
           {{"run"}, "name the program after '--'"},
           {{"run", "--device=tpu", "--", "true"}, "'tpu' is not gpu or host"},
           {{"run", "--", "./missing"}, "no such file"},
           {{"run", "--", "./text"}, "not an executable file"},
           {{"run", "--", "text"}, "did you mean './text'?"},
           {{"run", "-o", "no/report", "--", "true"}, "its folder does not exist"},
           {{"run", "--device=host", "--", "true"}, "no CUDA call was seen"}}) {
    const Outcome outcome = runCutidy(folder, arguments);
    CHECK(outcome.status == 125);
    CHECK_THAT(outcome.err, ContainsSubstring(cause));
  }
}

TEST_CASE("run: the host device refuses what it cannot stand in for") {
  const Outcome linkedStatically =
      runSanitized({"--device=host"}, {buildProgram("conformance.cu", {})});
  CHECK(linkedStatically.status == 125);
  CHECK_THAT(linkedStatically.err, ContainsSubstring("link it with -cudart shared"));

  const ScratchFolder folder;
  folder.write("graph.c", "int main(void) { cudaFree((void *)0); cudaGraphLaunch(0, 0); }");
  compileC(folder, {"graph.c", CUTIDY_BUILD_DIR "/lib/cutidy/libcutidy_host.so"});
  const Outcome unmodelled = runCutidy(folder, {"run", "--device=host", "--", "./a.out"});
  CHECK(unmodelled.status == 125);
  CHECK_THAT(unmodelled.err,
             ContainsSubstring("cudaGraphLaunch, which the host device does not model"));
}

TEST_CASE("run: the host device works with little address space") {
  const Outcome limited = runSanitized(
      {"--device=host"}, {"sh", "-c", R"(ulimit -v 2000000 && exec "$0" streamsShareBytes bad)",
                          buildForHost("memory.cu")});
  CHECK_THAT(limited.err, ContainsSubstring("[cuda-stream-race]"));
}

TEST_CASE("run: a machine on which nothing can be checked is status 125, with its cause") {
  const MockMachine machine;
  const auto check = [](const Outcome &outcome, const std::string &cause) {
    CHECK(outcome.status == 125);
    CHECK_THAT(outcome.err, ContainsSubstring(cause));
  };
  check(machine.cutidy({"run", "--", "./start"}, 0), "the NVIDIA driver finds no GPU");
  check(machine.cutidy({"run", "--", "./start"}, 1), "CUPTI already has a subscriber");
  check(machine.cutidy({"run", "--", "true"}, 1), "no CUDA call was seen");
  check(machine.cutidy({"run", "--", buildProgram("conformance.cu", {})}, 1, 12040),
        "the program needs CUDA 13, but the NVIDIA driver supports only up to 12.4");
  check(runCutidy(machine, {"run", "--", "true"}, {"CUDA_INJECTION64_PATH=other.so"}),
        "allows only one such tool");
  machine.write("toolkit/lib64/libcupti.so.13", "");
  check(machine.cutidy({"run", "--", "./start"}, 1), "CUPTI cannot be loaded");
  machine.write("libcuda.so.1", "");
  check(machine.cutidy({"run", "--", "true"}, 1), "there is no NVIDIA driver");
}

TEST_CASE("run: a program that never reaches main gets its cause") {
  const ScratchFolder folder;
  const auto buildLibrary = [&](const std::string &function, const std::string &version) {
    folder.write("scan.c", "int " + function + "(void) { return 0; }");
    folder.write("scan.map", version + " { global: *; };");
    compileC(folder, {"-shared", "-o", "libscan.so", "scan.c", "-Wl,--version-script=scan.map"});
  };
  const auto causeOf = [&] {
    const Outcome outcome = runCutidy(folder, {"run", "--", "./a.out"}, {"LD_LIBRARY_PATH=."});
    CHECK(outcome.status == 125);
    return outcome.err;
  };
  buildLibrary("scan", "ONE");
  folder.write("main.c", "int main(void) { return scan(); }");
  compileC(folder, {"main.c", "-L.", "-lscan"});

  buildLibrary("scan", "TWO");
  CHECK_THAT(causeOf(), ContainsSubstring("./a.out needs version ONE of ./libscan.so"));
  buildLibrary("renamed", "ONE");
  CHECK_THAT(causeOf(), ContainsSubstring("./a.out needs 'scan', which no library defines"));
  std::filesystem::remove(folder.path("libscan.so"));
  CHECK_THAT(causeOf(), ContainsSubstring("it needs libscan.so, which the loader cannot find"));
}

TEST_CASE("explain: has pages for the checks that only the runtime has") {
  for (const std::string check : {"cuda-api-error", "cuda-wrong-reduction"})
    CHECK(runCutidy({}, {"explain", check}).out.starts_with("# " + check + "\n"));
}

TEST_CASE("doctor: shows what was found, and what works with it") {
  const MockMachine machine;
  CHECK_THAT(machine.cutidy({"doctor"}, 2, 13010).out,
             Matches("toolkit +CUDA 13.0 at .*/toolkit\nnvcc +none\ndriver +supports CUDA 13.1\n"
                     "GPU +Mock GPU 0\nGPU +Mock GPU 1\n[^]*"
                     "run +does not work: CUPTI already has a subscriber.*\n"
                     "run --device=host +works\nconfirm +does not work: .* has no nvcc\n"));
  CHECK_THAT(machine.cutidy({"doctor"}, 0).out,
             ContainsSubstring("does not work: the NVIDIA driver finds no GPU"));
}

TEST_CASE("doctor: everything works, on a GPU", "[gpu]") {
  requireGpu();
  CHECK_THAT(runCutidy({}, {"doctor"}).out, Matches("[^]*\nrun +works\n[^]*\nconfirm +works\n"));
}

} // namespace
} // namespace cutidy::test
