#include "test/support/marked_source.h"
#include "test/support/process.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

namespace cutidy::test {
namespace {

using Findings = std::vector<std::string>;

const std::string deviceAllocator =
    "float *reserve() {\n  float *d;\n  cudaMalloc(&d, 4);\n  return d;\n}\n";
const std::string managedAllocator =
    "float *reserve() {\n  float *d;\n  cudaMallocManaged(&d, 4);\n  return d;\n}\n";
const std::string reader =
    "float *reserve();\nfloat *kept;\nfloat read() { return *(kept = reserve()); }\n";

} // namespace

TEST_CASE("a device pointer is followed through the language") {
  const std::string name = GENERATE("control_flow", "language");
  checkMarkedLines("test/analysis/data/" + name + ".cu", "cuda-host-deref");
}

TEST_CASE("a name is linked to its nearest definition, and to none if two are as near") {
  const ScratchFolder folder;
  folder.write("first/memory.cu", deviceAllocator);
  folder.write("first/read.cpp", reader);
  folder.write("second/memory.cu", managedAllocator);
  folder.write("second/read.cpp", reader);
  folder.write("third/read.cpp", reader);
  CHECK(findingsIn(runCutidy(folder, {}).out) == Findings{"first/read.cpp:3 cuda-host-deref"});
}

TEST_CASE("a static function is not another file's") {
  const ScratchFolder folder;
  folder.write("memory.cu", "static " + deviceAllocator + "void *use() { return reserve(); }\n");
  folder.write("read.cu", reader);
  CHECK(runCutidy(folder, {}).status == 0);
}

TEST_CASE("C and C++ files agree on the fields of a struct") {
  const ScratchFolder folder;
  folder.write("layer.h", "typedef struct {\n  int n;\n  float *weights;\n} Layer;\n");
  folder.write("make.c", "#include \"layer.h\"\n#include <cuda_runtime.h>\n"
                         "void make(Layer *l) { cudaMalloc((void **)&l->weights, 16); }\n");
  folder.write("use.cu", "#include \"layer.h\"\nfloat first(Layer l) { return l.weights[0]; }\n");
  CHECK(findingsIn(runCutidy(folder, {}).out) == Findings{"use.cu:2 cuda-host-deref"});
}

TEST_CASE("a class's methods are tried on what its constructor made") {
  const ScratchFolder folder;
  folder.write("a.cu", R"(class Signal {
  float *samples_;
  int length_;
  size_t pitch_ = 0;

public:
  explicit Signal(int length) : length_(length) { cudaMalloc(&samples_, length * sizeof(float)); }
  ~Signal() { cudaFree(samples_); }
  void clear() { cudaMemset(samples_, 0, (length_ + 1) * sizeof(float)); }
  void setPitch(size_t pitch) { pitch_ = pitch; }
  void clearRows(float *image) { cudaMemset2D(image, pitch_, 0, 16, 2); }
};
)");
  CHECK(findingsIn(runCutidy(folder, {}).out) == Findings{"a.cu:9 cuda-buffer-overflow"});
}

TEST_CASE("many branches in a row lose no pointer that they leave alone") {
  std::string source = deviceAllocator + "float run(const int *flags, float **kept) {\n  float *d "
                                         "= *kept = reserve();\n  int n = 0;\n";
  for (int index = 0; index < 200; ++index)
    source += "  if (flags[" + std::to_string(index) + "]) n += " + std::to_string(index) + ";\n";
  const ScratchFolder folder;
  folder.write("a.cu", source + "  return n + *d;\n}\n");
  CHECK(findingsIn(runCutidy(folder, {"--strict"}).out) == Findings{"a.cu:209 cuda-host-deref"});
}

TEST_CASE("a CUDPP plan that is never destroyed is a leak") {
  const std::string ending = GENERATE("", "  cudppDestroyPlan(plan);\n");
  const ScratchFolder folder;
  folder.write("a.cu", "#include <cudpp/cudpp.h>\n"
                       "void scan(float *out, const float *in, CUDPPConfiguration settings) {\n"
                       "  CUDPPHandle plan = 0;\n"
                       "  if (cudppPlan(&plan, settings, 100, 1, 0) != CUDPP_SUCCESS)\n"
                       "    return;\n"
                       "  cudppScan(plan, out, in, 100);\n" +
                           ending + "}\n");
  CHECK(findingsIn(runCutidy(folder, {}).out) ==
        (ending.empty() ? Findings{"a.cu:4 cuda-leak"} : Findings{}));
}

} // namespace cutidy::test
