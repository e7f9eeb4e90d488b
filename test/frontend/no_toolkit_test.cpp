#include "frontend/commands/toolkit.h"
#include "test/support/marked_source.h"
#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <filesystem>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

const std::string none = "--cuda-path=none";

frontend::Toolkit installedToolkit() {
  auto toolkit = frontend::findInstalledToolkit("");
  if (!toolkit)
    SKIP(llvm::toString(toolkit.takeError()));
  return *toolkit;
}

} // namespace

TEST_CASE("the summary says when bundled declarations stand in", "[bundled]") {
  const ScratchFolder folder;
  const std::string name = GENERATE("a.cu", "a.cpp", "a.c");
  folder.write(name, "#include <cuda_runtime.h>\n" + readsDeviceMemory());
  const Outcome outcome = runCutidy(folder, {none, "--strict"});
  INFO(outcome);
  CHECK(outcome.status == 1);
  CHECK(findingsIn(outcome.out) == Lines{name + ":5 cuda-host-deref"});
  CHECK_THAT(outcome.err, ContainsSubstring("bundled declarations"));

  installedToolkit();
  CHECK_THAT(runCutidy(folder, {}).err, !ContainsSubstring("bundled"));
}

TEST_CASE("a program that uses much of CUDA parses whole with no toolkit", "[bundled]") {
  const ScratchFolder folder;
  folder.write("a.cu", readSourceFile("test/frontend/data/no_toolkit.cu"));
  const Outcome outcome = runCutidy(folder, {none, "--strict"});
  INFO(outcome);
  CHECK(outcome.status == 0);
}

TEST_CASE("code for CUDA 12 and before parses with no toolkit", "[bundled]") {
  const ScratchFolder folder;
  folder.write("a.cu", "#include <cuda.h>\n#include <cutil_inline.h>\n#include <npp.h>\n"
                       "texture<float, 1> t;\n"
                       "int f(cudaDeviceProp *p, CUcontext *c, float *data) {\n"
                       "  cuCtxCreate(c, 0, 0);\n"
                       "  cudaMemPrefetchAsync(data, 4, 0);\n"
                       "  cutilSafeCall(cudaBindTexture(0, t, data, 4));\n"
                       "  return p->clockRate + cudaThreadSynchronize();\n}\n");
  const Outcome outcome = runCutidy(folder, {none, "--strict"});
  INFO(outcome);
  CHECK(outcome.status == 0);
}

TEST_CASE("the fixtures give the same report with no toolkit", "[bundled]") {
  installedToolkit();
  const ScratchFolder folder;
  std::filesystem::copy(CUTIDY_SOURCE_DIR "/fixtures", folder.path());
  // It needs CUB, which is not bundled.
  std::filesystem::remove(folder.path("prefix_scan.cu"));
  const std::vector<std::string> flags = {"--", "-I" CUTIDY_SOURCE_DIR "/include"};
  const Outcome with = runCutidy(folder, flags);
  CHECK(findingsIn(with.out).size() > 20);
  CHECK(runCutidy(folder, {none, flags[0], flags[1]}).out == with.out);
}

TEST_CASE("a library that is not installed gives no false finding", "[bundled]") {
  const ScratchFolder folder;
  const std::string source = readSourceFile("test/frontend/data/absent_libraries.cu");
  folder.write("a.cu", source);
  const size_t marked = llvm::StringRef(source).split("// expect").first.count('\n') + 1;
  const Outcome outcome = runCutidy(folder, {none});
  INFO(outcome);
  CHECK(findingsIn(outcome.out) == Lines{"a.cu:" + std::to_string(marked) + " cuda-host-deref"});
  CHECK_THAT(outcome.err, ContainsSubstring("a.cu: missing absent/library.h"));
}

TEST_CASE("a build's flags do not mix a toolkit's headers with the bundled ones", "[bundled]") {
  const ScratchFolder folder;
  folder.write("a.cu", "#include <cuda_runtime.h>\n#include <vector_types.h>\n"
                       "#ifndef CUTIDY_STREAM\n#error not the bundled header\n#endif\n" +
                           correctProgram);
  const std::string flag = GENERATE("-I", "-isystem");
  const Outcome outcome =
      runCutidy(folder, {none, "--strict", "--", flag, installedToolkit().includeFolder});
  INFO(outcome);
  CHECK(outcome.status == 0);
}

TEST_CASE("what needs a toolkit says so, and doctor reports the stand-in", "[bundled]") {
  const ScratchFolder folder;
  folder.write("a.cu", readsDeviceMemory());
  const Outcome confirm = runCutidy(folder, {"confirm", none, "a.cu"});
  CHECK(confirm.status == 2);
  CHECK_THAT(confirm.err, ContainsSubstring("this needs a CUDA toolkit"));
  const Outcome doctor = runCutidy(folder, {"doctor", none});
  INFO(doctor);
  CHECK(doctor.status == 0);
  CHECK_THAT(doctor.out, ContainsSubstring("bundled declarations"));
}

TEST_CASE("a machine with no standard headers is told what to install", "[bundled]") {
  CHECK_THAT(llvm::toString(frontend::requireStandardLibrary({"cudnn.h", "climits"})),
             ContainsSubstring("<climits>") && ContainsSubstring("install g++"));
  CHECK(llvm::toString(frontend::requireStandardLibrary({"cudnn.h", "format"})).empty());
}

} // namespace cutidy::test
