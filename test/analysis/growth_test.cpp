#include "test/support/process.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <llvm/Support/FormatVariadic.h>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

Outcome lintSource(const std::string &source) {
  const ScratchFolder folder;
  folder.write("a.cu", source);
  return runCutidy(folder, {"--strict"});
}

std::string chainOf(int depth) {
  std::string text = "float step0(float *data) { return *data; }\n";
  for (int index = 1; index < depth; ++index)
    text +=
        llvm::formatv("float step{0}(float *data) {{ return step{1}(data); }\n", index, index - 1);
  return text + llvm::formatv("float run(bool) {{ float *data; cudaMalloc(&data, 4);\n"
                              "  float x = step{0}(data); cudaFree(data); return x; }\n",
                              depth - 1)
                    .str();
}

} // namespace

TEST_CASE("device memory is followed down a long chain of calls, and one too long is named") {
  CHECK_THAT(lintSource(chainOf(500)).out, ContainsSubstring("[cuda-host-deref]"));
  const Outcome tooLong = lintSource(chainOf(1'100));
  CHECK(tooLong.status == 2);
  CHECK_THAT(tooLong.err, ContainsSubstring("run: calls nest more than 1000 deep"));
}

TEST_CASE("a fault is found after a call into many functions that recurse into each other") {
  constexpr int count = 50;
  std::string text;
  for (int index = 0; index < count; ++index)
    text += llvm::formatv("void turn{0}(float *data, int n);\n", index);
  for (int index = 0; index < count; ++index)
    text +=
        llvm::formatv("void turn{0}(float *data, int n) {{ if (n < 2) return;\n"
                      "  cudaMemset(data, 0, 4); turn{1}(data, n - 1); turn{2}(data, n - 2); }\n",
                      index, (index + 1) % count, (index + 7) % count);
  const Outcome outcome =
      lintSource(text + "float run(int n) { float *data; cudaMalloc(&data, 4);\n"
                        "  turn0(data, n); return *data; }\n");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, ContainsSubstring("[cuda-host-deref]"));
}

TEST_CASE("a fault is found at the end of a function with more steps than a short one may take") {
  std::string text = "float run(const int *options, int n) {\n  float *data;\n"
                     "  cudaMalloc(&data, 64);\n";
  for (int index = 0; index < 8'000; ++index)
    text += llvm::formatv("  if (options[{0}] > 0) n += options[{0}] * 2;\n", index);
  const Outcome outcome =
      lintSource(text + "  float x = data[0];\n  cudaFree(data);\n  return x;\n}\n");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, ContainsSubstring("a.cu:8004:"));
}

TEST_CASE("among many instances of a template, one with other types is still analysed") {
  std::string text = "template <class T, int N> void copy(T *host) {\n  T *data;\n"
                     "  cudaMalloc(&data, 8 * sizeof(float));\n"
                     "  cudaMemcpy(data, host, 8 * sizeof(T), cudaMemcpyHostToDevice);\n"
                     "  cudaFree(data);\n}\n";
  for (int index = 0; index < 300; ++index)
    text += llvm::formatv("template void copy<float, {0}>(float *);\n", index);
  CHECK(lintSource(text).status == 0);
  CHECK(lintSource(text + "template void copy<long, 0>(long *);\n").status == 1);
}

TEST_CASE("the analysis ends on a stub that launches itself, as nvcc's generated ones do") {
  const ScratchFolder folder;
  folder.write("a.cpp", "#include <cuda_runtime.h>\n"
                        "void halve(int *out) {\n  void *arguments[] = {&out};\n"
                        "  cudaLaunchKernel((void *)halve, 1, 1, arguments, 0, nullptr);\n}\n");
  CHECK(runCutidy(folder, {}).status == 0);
}

} // namespace cutidy::test
