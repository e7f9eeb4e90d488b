// A finding does not depend on what else is in the tree, or on which files were chosen.

#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

namespace cutidy::test {
namespace {

void checkFindings(const ScratchFolder &folder, const Lines &expected) {
  const Outcome outcome = runCutidy(folder, {"--strict"});
  INFO(outcome);
  CHECK(findingsIn(outcome.out) == expected);
  CHECK(outcome.status == (expected.empty() ? 0 : 1));
}

} // namespace

TEST_CASE("a program that registers host memory hides no finding in another") {
  const ScratchFolder folder;
  const std::string program = "#include <cstdlib>\n"
                              "struct Field { float *values; };\n"
                              "__global__ void clear(float *v) { v[threadIdx.x] = 0; }\n"
                              "void make(Field *f) { f->values = (float *)malloc(400); }\n"
                              "void use(Field *f) { clear<<<1, 100>>>(f->values); }\n";
  folder.write("one/a.cu", program);
  folder.write("two/b.cu", "int main() {\n"
                           "  static float s[1024];\n"
                           "  cudaHostRegister(s, sizeof s, 0);\n"
                           "  cudaHostUnregister(s);\n"
                           "}\n");
  checkFindings(folder, {"one/a.cu:5 cuda-host-pointer-on-device"});
  folder.write("one/a.cu",
               program + "void pin(Field *f) { cudaHostRegister(f->values, 400, 0); }\n");
  checkFindings(folder, {});
}

TEST_CASE("a header's device function is not host code in a plain C++ file") {
  const std::string qualifier = GENERATE("__device__", "EITHER", "");
  const ScratchFolder folder;
  folder.write("table.h", "#include <cuda_runtime.h>\n"
                          "#ifdef __CUDACC__\n"
                          "#define EITHER __host__ __device__\n"
                          "#else\n"
                          "#define EITHER\n"
                          "#endif\n"
                          "extern __constant__ int scale; // Not for a __device__ alone.\n" +
                              qualifier + " inline int scaled(int n) { return n * scale; }\n");
  folder.write("a.cu", "#include \"table.h\"\n__constant__ int scale;\n");
  folder.write("b.cpp", "#include \"table.h\"\nint main() { return cudaDeviceSynchronize(); }\n");
  checkFindings(folder, qualifier.empty() ? Lines{"table.h:8 cuda-host-deref"} : Lines{});
}

TEST_CASE("nor is a device function that a macro defines") {
  const std::string qualifier = GENERATE("__device__", "");
  const ScratchFolder folder;
  folder.write("a.cu", "__constant__ int scale;\nint main() { return cudaDeviceReset(); }\n");
  folder.write("b.cpp", "#include <cuda_runtime.h>\nextern __constant__ int scale;\n"
                        "#define SCALER(T) " +
                            qualifier +
                            " inline T scaled(T n) { return n * scale; }\nSCALER(int)\n");
  checkFindings(folder, qualifier.empty() ? Lines{"b.cpp:4 cuda-host-deref"} : Lines{});
}

TEST_CASE("a header's function is reported if it is wrong for either includer") {
  const std::string first = GENERATE("double", "float");
  const std::string second = GENERATE("double", "float");
  const ScratchFolder folder;
  folder.write("stage.h", "inline void stage(int n) {\n"
                          "  real *device;\n"
                          "  cudaMalloc(&device, n * sizeof(real));\n"
                          "  cudaMemset(device, 0, n * sizeof(double));\n"
                          "  cudaFree(device);\n"
                          "}\n");
  folder.write("a.cu", "typedef " + first + " real;\n#include \"stage.h\"\nauto *a = stage;\n");
  folder.write("b.cu", "typedef " + second + " real;\n#include \"stage.h\"\nauto *b = stage;\n");
  const bool isRight = first == "double" && second == "double";
  checkFindings(folder, isRight ? Lines{} : Lines{"stage.h:4 cuda-buffer-overflow"});
}

TEST_CASE("a file that never names CUDA is linted if it reads a pointer in a field or global") {
  const std::string allocate = GENERATE("cudaMalloc", "cudaMallocManaged");
  const ScratchFolder folder;
  folder.write("grid.h", "struct Grid { float *cells; };\nextern float *weights;\n");
  folder.write("init.cu", "#include \"grid.h\"\nfloat *weights;\nvoid init(Grid *g) { " + allocate +
                              "(&g->cells, 64); " + allocate + "(&weights, 64); }\n");
  folder.write("field.cpp", "#include \"grid.h\"\nfloat first(Grid *g) { return g->cells[0]; }\n");
  folder.write("global.cpp", "#include \"grid.h\"\nfloat weight() { return weights[0]; }\n");
  const Lines reads{"field.cpp:2 cuda-host-deref", "global.cpp:2 cuda-host-deref"};
  checkFindings(folder, allocate == "cudaMalloc" ? reads : Lines{});
}

TEST_CASE("a fault in the last of many small instances of a template is reported") {
  const int capacity = GENERATE(39, 40);
  std::string source = "template <int N> void clear() {\n"
                       "  char *d;\n"
                       "  cudaMalloc(&d, " +
                       std::to_string(capacity) +
                       ");\n"
                       "  cudaMemset(d, 0, N);\n"
                       "  cudaFree(d);\n"
                       "}\n";
  // Nothing calls them, so each has to be analysed on its own.
  for (int size = 1; size <= 40; ++size)
    source += "template void clear<" + std::to_string(size) + ">();\n";
  const ScratchFolder folder;
  folder.write("a.cu", source);
  checkFindings(folder, capacity == 39 ? Lines{"a.cu:4 cuda-buffer-overflow"} : Lines{});
}

TEST_CASE("a test that asserts a failure may provoke one") {
  const std::string helper = GENERATE("CmpHelperNE", "CmpHelperEQ");
  const ScratchFolder folder;
  folder.write("gtest.h", "#pragma clang system_header\n"
                          "namespace testing::internal {\n"
                          "template <class T> bool " +
                              helper +
                              "(const T &, const T &);\n}\n"
                              "#define ASSERT(a, b) if (!testing::internal::" +
                              helper + "(a, b)) return\n");
  folder.write("a.cu",
               "#include \"gtest.h\"\n"
               "__global__ void idle() {}\n"
               "void test() { idle<<<1, 9999>>>(); ASSERT(cudaSuccess, cudaGetLastError()); }\n");
  checkFindings(folder, helper == "CmpHelperNE" ? Lines{} : Lines{"a.cu:3 cuda-launch-config"});
}

TEST_CASE("a death test may provoke a failure") {
  const std::string kind = GENERATE("DeathTest", "Other");
  const ScratchFolder folder;
  folder.write("gtest.h", "#pragma clang system_header\n"
                          "namespace testing::internal { struct " +
                              kind + " { static bool Create(); }; }\n" +
                              "#define EXPECT(s) if (testing::internal::" + kind +
                              "::Create()) s\n");
  folder.write("a.cu", "#include \"gtest.h\"\n"
                       "__global__ void idle() {}\n"
                       "void test() { EXPECT((idle<<<1, 9999>>>())); }\n");
  checkFindings(folder, kind == "DeathTest" ? Lines{} : Lines{"a.cu:3 cuda-launch-config"});
}

TEST_CASE("plain C++ has its own copy of a header's device variable") {
  const std::string specifier = GENERATE("__constant__", "");
  const std::string type = GENERATE("int", "struct Rate { int value; }");
  const ScratchFolder folder;
  folder.write("table.h",
               "#include <cuda_runtime.h>\n" + specifier + " " + type + " rate;\nvoid set();\n");
  folder.write("main.cpp", "#include \"table.h\"\nint main() { rate = {}; set(); }\n");
  folder.write("set.cu",
               "#include \"table.h\"\n"
               "void set() { int one = 1; cudaMemcpyToSymbol(rate, &one, sizeof one); }\n");
  checkFindings(folder, specifier.empty() ? Lines{"set.cu:2 cuda-symbol-misuse"} : Lines{});
}

TEST_CASE("plain C++ shares an inline device variable with the CUDA files") {
  const std::string specifiers = GENERATE("__constant__ inline", "inline");
  const ScratchFolder folder;
  folder.write("table.h", "#include <cuda_runtime.h>\n" + specifiers + " int rate;\n");
  folder.write("main.cpp",
               "#include \"table.h\"\n"
               "int main() { int one = 1; cudaMemcpyToSymbol(&rate, &one, sizeof one); }\n");
  checkFindings(folder, specifiers == "inline" ? Lines{"main.cpp:2 cuda-symbol-misuse"} : Lines{});
}

TEST_CASE("plain C++ may copy to a device variable whose definition is out of sight") {
  const std::string specifiers = GENERATE("extern __constant__", "extern");
  const ScratchFolder folder;
  folder.write("main.cpp",
               "#include <cuda_runtime.h>\n" + specifiers +
                   " int rates[1];\n"
                   "int main() { int one = 1; cudaMemcpyToSymbol(rates, &one, sizeof one); }\n");
  checkFindings(folder, specifiers == "extern" ? Lines{"main.cpp:3 cuda-symbol-misuse"} : Lines{});
}

TEST_CASE("plain C++ may use an inline managed variable") {
  const std::string specifiers = GENERATE("__device__ __managed__", "__device__");
  const ScratchFolder folder;
  folder.write("main.cpp", "#include <cuda_runtime.h>\ninline " + specifiers +
                               " int count;\n"
                               "int main() { count = 1; cudaDeviceSynchronize(); }\n");
  checkFindings(folder, specifiers == "__device__" ? Lines{"main.cpp:3 cuda-host-deref"} : Lines{});
}

TEST_CASE("a folder named glm is a library only if it holds GLM, in an include folder") {
  const std::string header = GENERATE("glm/glm.hpp", "glm/regression.hpp");
  const std::string place = GENERATE("src/", "include/");
  const ScratchFolder folder;
  folder.write(place + header, "namespace glm { inline int limit(int n) { return n; } }\n");
  folder.write("src/a.cu",
               "#include \"" + header +
                   "\"\n"
                   "void f() { void *p; cudaMalloc(&p, 4); if (glm::limit(1) == 1) cudaFree(p);\n"
                   "  cudaFree(p); }\n");
  const Outcome outcome = runCutidy(folder, {"--strict"});
  CHECK(findingsIn(outcome.out) ==
        (place + header == "include/glm/glm.hpp" ? Lines{} : Lines{"src/a.cu:3 cuda-double-free"}));
  CHECK(outcome.status != 2);
}

TEST_CASE("a global smart pointer releases its memory after main") {
  const std::string allocate = GENERATE("p = new float", "cudaMalloc(&p, 4)");
  const ScratchFolder folder;
  folder.write("a.cu", "#include <memory>\n"
                       "std::unique_ptr<float> owner;\n"
                       "int main() { cudaSetDevice(0); float *p; " +
                           allocate + "; owner.reset(p); }\n");
  checkFindings(folder,
                allocate == "p = new float" ? Lines{} : Lines{"a.cu:2 cuda-mismatched-free"});
}

TEST_CASE("a finding in a loop over a range names the range") {
  const ScratchFolder folder;
  folder.write("a.cu",
               "struct Span { int *p; int *begin() { return p; } int *end() { return p + 4; } };\n"
               "int first(Span &span) {\n"
               "  cudaMalloc(&span.p, 16);\n"
               "  for (int each : span) return each;\n"
               "  return 0;\n"
               "}\n");
  CHECK(llvm::StringRef(runCutidy(folder, {}).out).contains("device memory through 'span'"));
}

} // namespace cutidy::test
