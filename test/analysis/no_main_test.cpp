// Code in the styles of a large project, where no `main` leads from an allocation to its uses.

#include "test/support/marked_source.h"
#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

namespace cutidy::test {

TEST_CASE("what a type's or a global's set-up establishes holds in its other functions") {
  checkMarkedFindings("test/analysis/data/lives.cu");
}

TEST_CASE("an inferred field is not trusted in dead code, nor against many functions") {
  const auto [rest, isReported] = GENERATE(table<std::string, bool>({
      {"", true},
      {"int main() { Grid g; open(0, &g); }\n", false},
      {"int main() { Grid g; open(0, &g); auto *f = first; }\n", true},
      {"float b(int, Grid *g) { return g->cells[1]; }\n"
       "float c(int, Grid *g) { return g->cells[2]; }\n",
       false},
  }));
  const ScratchFolder folder;
  folder.write("a.cu", "struct Grid { float *cells; };\n"
                       "void open(int, Grid *g) { cudaMalloc(&g->cells, 64); }\n"
                       "float first(int, Grid *g) { return g->cells[0]; }\n" +
                           rest);
  INFO(rest);
  CHECK(findingsIn(runCutidy(folder, {"--strict"}).out) ==
        (isReported ? Lines{"a.cu:3 cuda-host-deref"} : Lines{}));
}

TEST_CASE("a constructor of one back end is not paired with the methods of another") {
  const bool hasTwoBackEnds = GENERATE(true, false);
  const std::string header = "#include \"model.h\"\n";
  const ScratchFolder folder;
  folder.write("model.h", "struct Model { Model(); void clear(); float *input; };\n");
  folder.write("make_cpu.cu", header + "Model::Model() { input = new float[16]; cudaFree(0); }\n");
  folder.write("clear_gpu.cu", header + "void Model::clear() { cudaMemset(input, 0, 64); }\n");
  if (hasTwoBackEnds)
    folder.write("make_gpu.cu", header + "Model::Model() { cudaMalloc(&input, 64); }\n");
  CHECK(findingsIn(runCutidy(folder, {}).out) ==
        (hasTwoBackEnds ? Lines{} : Lines{"clear_gpu.cu:2 cuda-host-pointer-on-device"}));
}

TEST_CASE("a lost pointer is traced back to the one kind of memory that can reach it") {
  checkMarkedFindings("test/analysis/data/traced.cu");
}

TEST_CASE("a field that nearly all CUDA code gives to the device is the device's") {
  const auto [operators, rest, isReported] = GENERATE(table<int, std::string, bool>({
      {30, "", true},
      {10, "", false},
      {30, "float onCpu(Tensor *t) { return t->data[0]; }\n", true},
      {30, "void put(float *d, Tensor *t) { cudaMemcpy(d, t->data, 4, cudaMemcpyHostToDevice); }\n",
       false},
      {30, "void make(int, Tensor *t) { float *p; cudaMallocManaged(&p, 4); t->data = p; }\n",
       false},
  }));
  std::string source =
      "struct Tensor { float *data; };\n"
      "__global__ void scale(float *v, float by) { v[threadIdx.x] *= by; }\n"
      "void byTensor(Tensor *t, Tensor *by) { scale<<<1, 4>>>(t->data, *by->data); }\n"
      "void wrap(int, Tensor *t, float *data) { t->data = data; }\n";
  for (int index = 0; index < operators; ++index)
    source += "void op" + std::to_string(index) + "(Tensor *t) { scale<<<1, 4>>>(t->data, 2); }\n";
  const ScratchFolder folder;
  folder.write("a.cu", source + rest);
  INFO(operators << " operators and " << rest);
  CHECK(findingsIn(runCutidy(folder, {"--strict"}).out) ==
        (isReported ? Lines{"a.cu:3 cuda-host-deref"} : Lines{}));
}

TEST_CASE("device memory from no known allocator is not for free") {
  const auto [call, findings] = GENERATE(table<std::string, Lines>({
      {"free(pixels);", {"a.cu:5 cuda-mismatched-free"}},
      {"cudaMemset(pixels, 0, bytes);", {}},
  }));
  const ScratchFolder folder;
  folder.write("a.cu",
               "void draw(cudaGraphicsResource_t image) {\n  void *pixels;\n  size_t bytes;\n"
               "  cudaGraphicsResourceGetMappedPointer(&pixels, &bytes, image);\n  " +
                   call + "\n}\n");
  CHECK(findingsIn(runCutidy(folder, {"--strict"}).out) == findings);
}

TEST_CASE("what the code means to do is told from a fault") {
  checkMarkedFindings("test/analysis/data/meant.cu");
}

TEST_CASE("the message of a GoogleTest assertion is worked out only if it fails") {
  const auto [wanted, status] =
      GENERATE(table<std::string, int>({{"cudaSuccess", 0}, {"cudaErrorNotReady", 1}}));
  const ScratchFolder folder;
  folder.write(
      "assertions.h",
      "#pragma GCC system_header\n"
      "namespace testing {\n"
      "class AssertionResult { long state[2]; public: operator bool() const; };\n"
      "namespace internal { struct EqHelper { template <class A, class B>\n"
      "static AssertionResult Compare(const char *, const char *, const A &, const B &); }; }\n"
      "}\n"
      "#define CHECKED(call, wanted) if (const testing::AssertionResult result = \\\n"
      "  testing::internal::EqHelper::Compare(\"\", \"\", call, wanted)) ; else return "
      "(void)call\n");
  folder.write("a.cu", "#include \"assertions.h\"\nvoid run() {\n  float *d;\n"
                       "  CHECKED(cudaMalloc(&d, 4), " +
                           wanted + ");\n  cudaFree(d);\n}\n");
  const Outcome outcome = runCutidy(folder, {"--strict", "a.cu"});
  INFO(outcome);
  CHECK(outcome.status == status);
}

TEST_CASE("a header's overload of a CUDA function is not linted on its own") {
  const auto [name, status] =
      GENERATE(table<std::string, int>({{"cudaMemcpyToSymbol", 0}, {"upload", 1}}));
  const ScratchFolder folder;
  folder.write("old.h", "inline void " + name +
                            "(char *name, int *from) {\n"
                            "  cudaMemcpyToSymbol((const char *)name, from, 4);\n}\n");
  folder.write("a.cu", "#include \"old.h\"\n" + correctProgram);
  CHECK(runCutidy(folder, {"--strict"}).status == status);
}

TEST_CASE("two uses that no kind of memory satisfies are a finding") {
  checkMarkedFindings("test/analysis/data/use_as_evidence.cu");
}

TEST_CASE("use on both sides is no fault where unified memory may suit both") {
  const std::string rest = GENERATE("", "int main() { void *p; return cudaMallocManaged(&p, 4); }",
                                    "void setUp();\nint main() { setUp(); }");
  const std::string wait = GENERATE("cudaDeviceSynchronize();", "");
  const ScratchFolder folder;
  folder.write("a.cu", "__global__ void scale(float *v) { v[threadIdx.x] *= 2; }\n"
                       "float first(float *values) {\n"
                       "  scale<<<1, 4>>>(values);" +
                           wait + "\n  return values[0];\n}\n" + rest);
  CHECK(findingsIn(runCutidy(folder, {"--strict"}).out) ==
        (wait.empty() ? Lines{"a.cu:4 cuda-host-deref"} : Lines{}));
}

TEST_CASE("pointers are followed through containers, allocators and strings") {
  checkMarkedFindings("test/analysis/data/containers.cu");
}

TEST_CASE("pointers are followed through functors, variadics, handlers and virtual calls") {
  checkMarkedFindings("test/analysis/data/indirection.cu");
}

TEST_CASE("an unknown macro may end the program, or run its block at another time") {
  checkMarkedFindings("test/analysis/data/unknown_macros.cu", Gaps::Expected);
}

TEST_CASE("memory may be released, and work waited for, by way of library code") {
  checkMarkedFindings("test/analysis/data/owners.cu");
}

TEST_CASE("an unknown name costs only what it touches") {
  checkMarkedFindings("test/analysis/data/unknown_names.cu", Gaps::Expected);
}

} // namespace cutidy::test
