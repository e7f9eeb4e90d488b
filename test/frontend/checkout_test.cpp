// Trees as they are checked out: nothing is generated, and the toolkit is not the author's.

#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("a template stands in for a generated header") {
  const std::string name = GENERATE("cmake/config.h.in", "config.h.cmake");
  const ScratchFolder folder;
  folder.write("CMakeLists.txt", "");
  folder.write(name, "#cmakedefine WITH_DOUBLES\n#cmakedefine01 TRACE\n#define NAME \"@NAME@\"\n"
                     "#define BLOCKS @BLOCKS@\ntypedef float real;\n");
  folder.write("src/a.cu", "#include \"config.h\"\n"
                           "void clear() {\n"
                           "  real *d;\n"
                           "  cudaMalloc(&d, 8 * sizeof(real));\n"
                           "  cudaMemset(d, TRACE, BLOCKS * sizeof(real));\n"
                           "  cudaMemset(d, TRACE, 9 * sizeof(real));\n"
                           "  cudaFree(d);\n"
                           "}\n");
  const Outcome outcome = runCutidy(folder, {"--strict"});
  INFO(outcome);
  CHECK(outcome.status == 1);
  CHECK(findingsIn(outcome.out) == Lines{"src/a.cu:6 cuda-buffer-overflow"});
  CHECK_THAT(outcome.err, ContainsSubstring("read in place of generated headers: " + name));
}

TEST_CASE("a project's template does not stand in for a library's header") {
  const ScratchFolder folder;
  folder.write("config.h.in", "\n");
  folder.write("a.cu", "#include <uninstalled/config.h>\n" + correctProgram);
  CHECK_THAT(runCutidy(folder, {}).err, ContainsSubstring("missing uninstalled/config.h"));
}

TEST_CASE("code for an older toolkit or compiler parses in full") {
  const std::string code = GENERATE(
      "#include \"/usr/local/cuda-7.5/include/cuda_runtime.h\"\n",
      "std::function<void()> callback;\nstd::vector<uint32_t> numbers;\n",
      "void wait() { usleep(1); }\n", "#include <sm_11_atomic_functions.h>\n",
      "#include <helper_cuda.h>\nvoid wait() { checkCudaErrors(cudaDeviceSynchronize()); }\n",
      "#include <nvToolsExt.h>\nvoid mark() { nvtxRangePushA(\"x\"); }\n",
      "#include <cuda.h>\nvoid open(CUcontext *context) { cuCtxCreate(context, 0, 0); }\n",
      "#include <thrust/functional.h>\nstruct Twice : thrust::unary_function<int, int> {};\n"
      "thrust::identity<int> same;\n");
  const ScratchFolder folder;
  folder.write("a.cu", code + correctProgram);
  const Outcome outcome = runCutidy(folder, {"--strict"});
  INFO(code << outcome);
  CHECK(outcome.status == 0);
}

TEST_CASE("a template that uses {fmt} is analysed without that library") {
  const ScratchFolder folder;
  folder.write("a.cu", "#include <fmt/format.h>\n"
                       "template <class T> void clear(T *values) {\n"
                       "  const auto name = fmt::format(\"{}\", sizeof(T));\n"
                       "  cudaMemset(&values, 0, 64);\n"
                       "}\n"
                       "template void clear(float *);\n");
  const Outcome outcome = runCutidy(folder, {"--strict"});
  INFO(outcome);
  CHECK(outcome.status == 1);
  CHECK(findingsIn(outcome.out) == Lines{"a.cu:4 cuda-address-of-pointer"});
}

TEST_CASE("what nvcc left behind is not taken for a source") {
  const ScratchFolder folder;
  folder.write("a.cu", correctProgram);
  folder.write("a.cudafe1.cpp", "#include <cuda_runtime.h>\n" + readsDeviceMemory());
  CHECK(runCutidy(folder, {}).status == 0);
}

TEST_CASE("a macro whose header is absent is not guessed") {
  const bool isAbsent = GENERATE(true, false);
  const ScratchFolder folder;
  folder.write("a.cu", correctProgram);
  folder.write("b.cpp", std::string("#ifdef USE_GPU_SOLVER\n#include <") +
                            (isAbsent ? "uninstalled.h" : "cuda_runtime.h") +
                            ">\nvoid wait() { cudaDeviceSynchronize(); }\n#endif\n");
  const std::string summary = runCutidy(folder, {}).err;
  CHECK((summary.find("guessed macros: -DUSE_GPU_SOLVER") == std::string::npos) == isAbsent);
}

TEST_CASE("a later command's macros are not given to a source that the first builds with none") {
  const ScratchFolder folder;
  folder.write("a.cu", "#ifdef PROFILE\n#error\n#endif\n" + correctProgram);
  folder.write("Makefile", "a: a.cu\n\tnvcc a.cu\nprofile: a.cu\n\tnvcc a.cu -DPROFILE\n");
  CHECK(runCutidy(folder, {"--strict"}).status == 0);
  folder.write("Makefile", "a: a.cu\n\techo a.cu\n\tnvcc -M a.cu\n\tnvcc a.cu -DPROFILE\n");
  CHECK(runCutidy(folder, {"--strict"}).status == 2);
}

TEST_CASE("a template's option is on only if it switches CUDA on") {
  const auto [option, value] =
      GENERATE(table<std::string, std::string>({{"LIB_USE_GPU", "1"},
                                                {"CUDA_FOUND", "1"},
                                                {"USE_GPU_DIRECT", "0"},
                                                {"NO_CUDA_SUPPORT", "0"}}));
  const ScratchFolder folder;
  folder.write("config.h.in", std::string(GENERATE("#cmakedefine ", "#cmakedefine01 ")) + option);
  folder.write("a.cu", "#include \"config.h\"\n#if " + option + " != " + value +
                           "\n#error\n#endif\n" + correctProgram);
  CHECK(runCutidy(folder, {"--strict"}).status == 0);
}

TEST_CASE("a source gets the macros of the makefile's command that names it") {
  const ScratchFolder folder;
  const std::string source = "#if !defined(WIDE) || TILE != 8\n#error\n#endif\n" + correctProgram;
  folder.write("src/a.cu", source);
  folder.write("Makefile", "# nvcc -DTILE=4 src/a.cu\r\nall:\r\n\t$(CC) ./src/a.cu -D WIDE \\\r\n"
                           "\t  -DTILE=8 -DNAME=$(NAME)\r\n");
  const Outcome outcome = runCutidy(folder, {"--strict"});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, ContainsSubstring("macros from makefiles' commands: -DTILE=8"));
  CHECK(runCutidy(folder, {"--strict", "--", "-UWIDE"}).status == 2);
  folder.write("a.cu", source);
  CHECK(runCutidy(folder, {"--strict"}).status == 2);
}

TEST_CASE("a required macro is named with the build file that sets it") {
  const auto [file, text] = GENERATE(table<std::string, std::string>({
      {"Makefile", "all: a.o\nFLAGS += -O2 -DTILE=16\n"},
      {"CMakeLists.txt", "project(a)\ntarget_compile_definitions(a PRIVATE TILE=${TILE})\n"},
  }));
  const ScratchFolder folder;
  folder.write(file, text);
  folder.write("src/a.cu", "float tile[TILE];\n" + correctProgram);
  CHECK_THAT(runCutidy(folder, {}).err,
             ContainsSubstring(file + ":2 defines TILE, so add '-- -DTILE=VALUE'"));
  CHECK(runCutidy(folder, {"--strict", "--", "-DTILE=16"}).status == 0);
}

} // namespace cutidy::test
