// The flags of a Python extension, which has no compile_commands.json.

#include "frontend/commands/ninja_file.h"
#include "frontend/project/setup_script.h"
#include "test/support/process.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Lines = std::vector<std::string>;

const std::string needsTile = "void clear() {\n"
                              "  float *d;\n"
                              "  cudaMalloc(&d, 8);\n"
                              "  cudaMemset(d, 0, TILE);\n"
                              "  cudaFree(d);\n"
                              "}\n";

Lines ownFlagsIn(const std::string &script) {
  Lines flags = frontend::flagsInSetupScript("CUDAExtension\n" + script);
  flags.erase(flags.begin(),
              flags.begin() + std::ssize(frontend::flagsInSetupScript("CUDAExtension")));
  return flags;
}

} // namespace

TEST_CASE("a setup.py gives the flags that a CUDA build on Linux would get") {
  CHECK(ownFlagsIn("flags = ['-O3', \"-DTILE=16\", '-UNARROW', '-std=c++20']  # '-DOLD'\r\n") ==
        Lines{"-DTILE=16", "-UNARROW", "-std=c++20"});
  CHECK(ownFlagsIn("macros = [('WITH_CUDA', None), (\"LEVEL\", \"2\")]\n"
                   "debug = os.getenv('DEBUG', '0')\n") == Lines{"-DWITH_CUDA", "-DLEVEL=2"});
  CHECK(ownFlagsIn("a = [f'-DN={n}', '-DWIDTH' + suffix]\nb = ['-DX'] if x else []\n").empty());
  CHECK(ownFlagsIn("if sys.platform == 'win32':\n  f('-DWINDOWS')\n"
                   "elif torch.version.hip:\n  f('-DROCM')\n"
                   "else:\n  f('-DPLAIN')\n"
                   "if not SKIP_CUDA_BUILD:\n  f('-DBUILT')\n  if debug:\n    f('-DDEBUG')\n"
                   "if use_cuda:\n  f('-DGPU')\nelse:\n  f('-DCPU')\n"
                   "f('-DALWAYS')\n") == Lines{"-DPLAIN", "-DBUILT", "-DGPU", "-DALWAYS"});
  CHECK(frontend::flagsInSetupScript("cmake_args = ['-DUSE_CUDA=ON']\n").empty());
}

TEST_CASE("an extension is linted with its setup.py's flags, unless the user overrides them") {
  const ScratchFolder folder;
  folder.write("setup.py", "CUDAExtension('ops', extra_compile_args=['-DTILE=16'])\n");
  folder.write("csrc/a.cu", needsTile);
  const Outcome outcome = runCutidy(folder, {"--strict"});
  CHECK(findingsIn(outcome.out) == Lines{"csrc/a.cu:4 cuda-buffer-overflow"});
  CHECK_THAT(outcome.err, ContainsSubstring("flags from setup.py"));
  CHECK(runCutidy(folder, {"--strict", "--", "-DTILE=8"}).status == 0);
}

TEST_CASE("a ninja file's variables, escapes and continued lines are read") {
  const auto steps = frontend::readNinjaFile("cost = $$5\r\n"
                                             "flags = -DA $\r\n    -D${cost}\r\n"
                                             "rule cc\r\n  command = cc $flags $own -c $in\r\n"
                                             "build a.o: cc my$ dir/a$:b.cu\r\n  own = -DB\r\n"
                                             "build c.o: cc c.cu\r\n");
  REQUIRE(steps.size() == 2);
  CHECK(steps[0].input == "my dir/a:b.cu");
  CHECK(steps[0].command == "cc -DA -D$5 -DB -c 'my dir/a:b.cu'");
  CHECK(steps[1].command == "cc -DA -D$5  -c 'c.cu'");
}

TEST_CASE("the build.ninja of an earlier build serves as a database") {
  const ScratchFolder folder;
  folder.write("csrc/a.cu", needsTile);
  folder.write("build/temp.linux-x86_64-cpython-312/build.ninja",
               "nvcc = nvcc\ncuda_cflags = -DTILE=16 --compiler-options ''\"'\"'-fPIC'\"'\"''\n"
               "rule cuda_compile\n  depfile = $out.d\n"
               "  command = $nvcc --generate-dependencies-with-compile --dependency-output $out.d "
               "$cuda_cflags -c $in -o $out\n"
               "build a.o: cuda_compile " +
                   folder.path("csrc/a.cu") + "\n");
  const Outcome outcome = runCutidy(folder, {"--strict"});
  INFO(outcome);
  CHECK(findingsIn(outcome.out) == Lines{"csrc/a.cu:4 cuda-buffer-overflow"});
  CHECK_THAT(outcome.err, ContainsSubstring("build.ninja"));
}

TEST_CASE("a framework's folder that a build names with -I is still a library's") {
  const ScratchFolder folder;
  folder.write("vendor/NvInfer.h", "namespace nvinfer1 { struct IExecutionContext {\n"
                                   "  bool executeV2(void *const *bindings) { return true; }\n"
                                   "}; }\n");
  folder.write("src/a.cu", "#include <NvInfer.h>\n"
                           "void run(nvinfer1::IExecutionContext &context) {\n"
                           "  float input[4];\n"
                           "  void *bindings[] = {input};\n"
                           "  context.executeV2(bindings);\n"
                           "}\n");
  CHECK(findingsIn(runCutidy(folder, {"src", "--", "-Ivendor"}).out) ==
        Lines{"src/a.cu:5 cuda-host-pointer-on-device"});
}

} // namespace cutidy::test
