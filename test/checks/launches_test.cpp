#include "test/lsp/editor.h"
#include "test/support/process.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr const char *kernels = R"(#define OWN (blockIdx.x * blockDim.x + threadIdx.x)
__global__ void fill(float *out, int n) { int i = OWN; if (i < n) out[i] = 1; }
__global__ void sums(float *out, int n) { int i = OWN; if (i < n) out[i] = 1; out[blockIdx.x] = 0; }
__global__ void strided(float *out, int n) { for (int i = OWN; i < n; i += 4096) out[i] = 1; }
__global__ void scatter(float *out, int *to) { out[*to] = 1; }
__global__ void table(float **rows) { rows[0][0] = 1; }
float *allocate(int n) { float *p; cudaMalloc(&p, n * sizeof(float)); return p; }
)";

/// The line that follows `kernels`, after `--fix`.
std::string afterFix(const std::string &line) {
  const ScratchFolder folder;
  folder.write("a.cu", kernels + line);
  const Outcome outcome = runCutidy(folder, {"--fix", "--checks=-cuda-leak", "a.cu"});
  INFO(outcome);
  REQUIRE_THAT(outcome.out, ContainsSubstring("this division rounds down"));
  return folder.read("a.cu").substr(std::string_view(kernels).size());
}

TEST_CASE("a grid is rounded up by a fix only where nothing else can be harmed") {
  CHECK(afterFix("void f(float *p, int n) { fill<<<n / 256, 256>>>(p, n); }\n") ==
        "void f(float *p, int n) { fill<<<(n + 256 - 1) / 256, 256>>>(p, n); }\n");
  CHECK(afterFix("void f(float *p, int n, int t) { dim3 g(n / t); fill<<<g, t>>>(p, n); }\n") ==
        "void f(float *p, int n, int t) { dim3 g((n + t - 1) / t); fill<<<g, t>>>(p, n); }\n");
  for (const char *line :
       {"void f(float *p, int n) { sums<<<n / 256, 256>>>(p, n); }\n",
        "int f(float *p, int n) { int g = n / 256; fill<<<g, 256>>>(p, n); return g; }\n",
        "void body(float *p, int n) { fill<<<n / 256, 256>>>(p, n); }\n"
        "void tail(float *p, int n, int rest) { fill<<<1, rest>>>(p + n - rest, rest); }\n",
        "__global__ void shift(float *p, int n) {\n"
        "  int i = OWN; if (i < n) p[i] = __shfl_down_sync(~0u, p[i], 1); }\n"
        "void f(float *p, int n) { shift<<<n / 256, 256>>>(p, n); }\n"})
    CHECK(afterFix(line) == line);
}

TEST_CASE("another launch of the kernel does not stop the fix for a buffer that is made in view") {
  CHECK_THAT(afterFix("void own(int n) { fill<<<n / 256, 256>>>(allocate(n), n); }\n"
                      "void other(float *p, int rest) { fill<<<1, rest>>>(p, rest); }\n"),
             ContainsSubstring("<<<(n + 256 - 1) / 256, 256>>>"));
}

TEST_CASE("only the short side of a grid is rounded up") {
  CHECK_THAT(afterFix("__global__ void image(float *p, int w, int h) {\n"
                      "  int x = OWN, y = blockIdx.y * blockDim.y + threadIdx.y;\n"
                      "  if (x < w && y < h) p[y * w + x] = 1; }\n"
                      "void f(float *p, int w, int h) {\n"
                      "  image<<<dim3((w + 7) / 8, h / 8), dim3(8, 8)>>>(p, w, h); }\n"),
             ContainsSubstring("dim3((w + 7) / 8, (h + 8 - 1) / 8)"));
}

TEST_CASE("the statistics and the hover say which launches are shown to be in bounds", "[lsp]") {
  const ScratchFolder folder;
  const std::string text = std::string(kernels) + R"(void helper(float *p, int n) {
fill<<<(n + 255) / 256, 256>>>(p, n); }
void all(int n, int m, float *unknown, int *to, float **rows) {
helper(allocate(n), n);
strided<<<16, 256>>>(allocate(n), n);
fill<<<4, 256>>>(allocate(1000), 1000);
fill<<<(n + 255) / 256, 256>>>(allocate(m), n);
fill<<<4, 256>>>(unknown, 1000);
scatter<<<1, 1>>>(allocate(8), (int *)allocate(1));
table<<<1, 1>>>(rows);
}
)";
  folder.write("a.cu", text);
  CHECK_THAT(runCutidy(folder, {"--stats", "a.cu"}).err,
             ContainsSubstring("launches        3 of 7 (42%) shown to be in bounds"));

  Editor editor(folder, {.isPlain = true});
  editor.open("a.cu", text);
  for (const int line : {8, 11, 12})
    CHECK(editor.hover("a.cu", {line, 1}) ==
          "Every access of this launch is shown to be in bounds\n");
  CHECK_THAT(editor.hover("a.cu", {13, 1}),
             ContainsSubstring("access at a.cu:2 may leave its buffer"));
  CHECK_THAT(editor.hover("a.cu", {14, 1}),
             ContainsSubstring("size of the buffer at a.cu:2 is not known"));
  CHECK_THAT(editor.hover("a.cu", {15, 1}),
             ContainsSubstring("access at a.cu:5 may leave its buffer"));
  CHECK_THAT(editor.hover("a.cu", {16, 1}), ContainsSubstring("could not be followed"));
}

TEST_CASE("a launcher is followed although its last arguments do not parse") {
  const auto lintWith = [](const std::string &blocks) {
    const ScratchFolder folder;
    folder.write("a.cu",
                 R"(__global__ void fill(float *p) { p[blockIdx.x * 256 + threadIdx.x] = 0; }
void launch(const dim3 grid, float *p, const int *other) { fill<<<grid, 256>>>(p); }
void run(const absent::Tensor &tensor) {
  float *p; cudaMalloc(&p, 4096);
  const dim3 grid()" +
                     blocks + R"();
  launch(grid, p, tensor.contiguous().data<int32_t>());
  cudaFree(p);
})");
    return runCutidy(folder, {"a.cu"}).out;
  };
  CHECK_THAT(lintWith("5"), ContainsSubstring("[cuda-kernel-overflow]"));
  CHECK(lintWith("4").empty());
}

} // namespace
TEST_CASE("the example of an overflow is not a size that ends a loop after one iteration") {
  const ScratchFolder folder;
  folder.write("a.cu", R"(#include <vector>
__global__ void fill(float *p) { p[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
void run(const char *text, std::vector<float> &shapes) {
  const int n = atoi(text);
  const size_t bytes = n * sizeof(float);
  float *h = (float *)malloc(bytes), *d;
  int i;
  for (i = 0; i < n; ++i) h[i] = 0;
  for (i = 0; i < n; ++i) shapes.push_back(0);
  for (i = 0; i < n; ++i) unknown::place(shapes[i], h[i]);
  cudaMalloc(&d, bytes);
  fill<<<(n + 255) / 256, 256>>>(d);
  cudaFree(d);
}
)");
  const Outcome outcome = runCutidy(folder, {});
  INFO(outcome);
  CHECK(llvm::StringRef(outcome.out).contains("when n is 1000"));
}

} // namespace cutidy::test
