#include "frontend/commands/standard_library.h"
#include "frontend/commands/toolkit.h"
#include "test/support/marked_source.h"
#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <llvm/TargetParser/Host.h>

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
  CHECK_THAT(llvm::toString(frontend::requireStandardLibrary({"cudnn.h", "climits"}, {})),
             ContainsSubstring("<climits>") && ContainsSubstring("install g++"));
  CHECK(llvm::toString(frontend::requireStandardLibrary({"cudnn.h", "format"}, {})).empty());

  const ScratchFolder folder;
  folder.write("a.c", "#include <cuda_runtime.h>\n#include <iostream>\n" + correctProgram);
  CHECK(runCutidy(folder, {}).status == 0);
}

TEST_CASE("a newer GCC that came without C++ is passed over", "[bundled]") {
  const ScratchFolder usr;
  const std::string gcc = "lib/gcc/" + llvm::sys::getProcessTriple() + "/";
  CHECK(frontend::flagsForStandardLibrary(usr.path()).empty());
  for (const std::string version : {"9", "11"}) {
    usr.write(gcc + version + "/crtbegin.o", "");
    usr.write("include/c++/" + version + "/climits", "");
  }
  CHECK(frontend::flagsForStandardLibrary(usr.path()).empty());
  usr.write(gcc + "12/crtbegin.o", "");
  CHECK(frontend::flagsForStandardLibrary(usr.path()) ==
        Lines{"--gcc-install-dir=" + usr.path(gcc + "11")});
}

TEST_CASE("CUDA 12's headers give the report that 13's do", "[bundled]") {
  const std::string cuda12 = CUTIDY_SOURCE_DIR "/.deps/cuda12";
  if (!std::filesystem::exists(cuda12))
    SKIP("CUDA 12 is not installed");
  installedToolkit();
  const ScratchFolder folder;
  std::filesystem::copy(CUTIDY_SOURCE_DIR "/fixtures", folder.path());
  folder.write("pair.cu",
               "#include <thrust/execution_policy.h>\n#include <thrust/extrema.h>\nint f() {\n"
               "  static int *d;\n  cudaMalloc(&d, 8);\n  cudaMemset(d, 0, 8);\n"
               "  return *thrust::minmax_element(thrust::device, d, d + 2).first;\n}\n");
  folder.write("launch.cu",
               "__global__ void k();\nvoid f() { cudaLaunchKernel(k, 1, 2000, nullptr); }\n");
  const Lines flags = {"--", "-I" CUTIDY_SOURCE_DIR "/include"};
  const Outcome outcome =
      runCutidy(folder, {"--strict", "--cuda-path=" + cuda12, flags[0], flags[1]});
  INFO(outcome.err);
  CHECK(outcome.status == 1);
  CHECK(outcome.out == runCutidy(folder, flags).out);
}

} // namespace cutidy::test
