// What is shipped, under the loader and the libraries of glibc 2.28.

#include "test/packaging/installation.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <filesystem>

namespace cutidy::test {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::ContainsSubstring;

const std::string sysroot = CUTIDY_OLD_GLIBC "/x86_64-conda-linux-gnu/sysroot";
const std::string oldLoader = sysroot + "/lib64/ld-2.28.so";
const std::string oldLibraries = sysroot + "/lib64:" CUTIDY_OLD_GLIBC "/lib";

void needOldGlibc() {
  if (!fs::exists(oldLoader))
    SKIP("the build is linked against the system's glibc");
}

/// Reported only once Z3 has found an `n` that takes the branch.
const std::string needsSolver = R"(void clear(int n) {
  float *data;
  cudaMalloc(&data, 64);
  if (n > 256)
    cudaFree(data);
  cudaMemset(data, 0, 64);
}
)";

} // namespace

TEST_CASE("the program lints under glibc 2.28 as it does under the system's", "[packaging]") {
  needOldGlibc();
  const Installation installed;
  const ScratchFolder project;
  project.write("a.cu", needsSolver);
  // The program looks for lib/cutidy beside the file that was started, which here is the loader.
  fs::copy_file(oldLoader, installed.path("bin/loader"));
  const Lines arguments{installed.path("bin/cutidy"), "--no-cache", "--cuda-path=none"};
  Lines command{installed.path("bin/loader"), "--inhibit-cache", "--library-path", oldLibraries};
  command.insert(command.end(), arguments.begin(), arguments.end());

  const Outcome outcome = runProgram(command, project.path(), {"LD_BIND_NOW=1"});
  INFO(outcome);
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, ContainsSubstring("n is 257"));
  CHECK(outcome.out == runProgram(arguments, project.path()).out);
}

TEST_CASE("run follows a program's stack under glibc 2.28", "[packaging]") {
  needOldGlibc();
  const std::string device = CUTIDY_BUILD_DIR "/lib/cutidy/libcutidy_host.so";
  if (!fs::exists(device))
    SKIP("the runtime is not built");
  const ScratchFolder folder;
  folder.write("a.c", "int cudaSetDevice(int);\n"
                      "void choose(void) { cudaSetDevice(99); }\n"
                      "int main(void) { choose(); }\n");
  // It names all that the runtime needs, since its own search path does not serve a preloaded
  // library.
  outputOf({"gcc", "-g", "--sysroot=" + sysroot, "-B" + sysroot + "/usr/lib64", "a.c", device,
            "-Wl,--allow-shlib-undefined,--no-as-needed", "-lm", "-ldl", "-lpthread",
            "-Wl,--dynamic-linker=" + oldLoader + ",-rpath=" + oldLibraries},
           folder.path());
  const Outcome outcome =
      runCutidy(folder, {"run", "--device=host", "-o", "report", "--", "./a.out"});
  INFO(outcome);
  CHECK(findingsIn(folder.read("report")) == Lines{"a.c:2 cuda-api-error"});
  CHECK_THAT(folder.read("report"), ContainsSubstring("a.c:3"));
}

TEST_CASE("no package is made of a file that needs more than is promised", "[packaging]") {
  needOldGlibc();
  const ScratchFolder folder;
  // A stand-in for a later glibc, so that the test does not depend on the system's.
  folder.write("later.c", "void later(void) {}\n");
  folder.write("later.map", "GLIBC_2.29 { later; };\n");
  folder.write("user.c", "void later(void);\nvoid use(void) { later(); }\n");
  const auto packageWith = [&](const std::string &library) {
    outputOf({"gcc", "-shared", "-fPIC", "later.c", "-Wl,--version-script=later.map", "-o", library,
              "-Wl,-soname," + library},
             folder.path());
    fs::create_directories(folder.path("files"));
    outputOf({"gcc", "-shared", "-fPIC", "user.c", library, "-o", "files/user.so"}, folder.path());
    const std::string settings = CUTIDY_BUILD_DIR "/CPackConfig.cmake";
    const Outcome outcome =
        runProgram({"cpack", "--config", settings, "-G", "TGZ", "-B", ".", "-D",
                    "CPACK_PACKAGE_FILE_NAME=a", "-D", "CPACK_INSTALL_CMAKE_PROJECTS=", "-D",
                    "CPACK_INSTALLED_DIRECTORIES=" + folder.path("files") + ";lib"},
                   folder.path());
    CHECK(outcome.status != 0);
    CHECK_FALSE(fs::exists(folder.path("a.tar.gz")));
    return outcome.err;
  };
  CHECK_THAT(packageWith("libm.so.6"),
             ContainsSubstring("lib/user.so needs GLIBC_2.29 of libm.so.6"));
  CHECK_THAT(packageWith("libzstd.so.1"), ContainsSubstring("lib/user.so needs libzstd.so.1"));
}

} // namespace cutidy::test
