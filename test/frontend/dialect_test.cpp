#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

Outcome lintStrictly(const std::string &source, const std::string &name = "a.cu") {
  const ScratchFolder folder;
  folder.write(name, source);
  return runCutidy(folder, {"--strict", name});
}

} // namespace

TEST_CASE("what nvcc accepts parses without error") {
  const std::string source = GENERATE(
      "double f() { return sqrt(2.0) + time(NULL) + min(1, 2) + max(1u, 2.0f); }",
      "#include <algorithm>\nusing namespace std;\nint f(int n) { return min(n, 1) + max(n, 2L); }",
      "int min(int a, int b);\ntemplate <class T> T max(T a, T b);\nint n = min(1, max(2, 3));",
      "__host__ __device__ int f(int n) { return min(n, 1); }",
      "#include <cinttypes>\nvoid f(double d) { register int r; int n[]{d}; puts(\"%\"PRId64); }"
      "\n",
      "#if !defined(__NVCC__) || __CUDACC_VER_MAJOR__ < 11\n#error not nvcc\n#endif",
      "__global__ void k(int *);\nvoid f(int *p) { k << <1, 1 >> >(p); }",
      "__host__ __device__ void f(int *p) { __stcs(p, __ldca(p)); }",
      "const int THREAD_NUM = 128;\nstatic int nv;",
      "#include <curand_kernel.h>\n__global__ void k(curandState *s) { curand(s + threadIdx.x); }",
      "#include <omp.h>\nint f() { return omp_get_thread_num(); }",
      "#include <span>\nint f(std::span<int> s) { return s[0]; }");
  const Outcome outcome = lintStrictly("#include <stdio.h>\n" + source);
  INFO(source << '\n' << outcome);
  CHECK(outcome.status == 0);
}

TEST_CASE("removed APIs and absent libraries are declared") {
  const std::string source = GENERATE(
      "void f(float *p) { cudaThreadSynchronize(); cudaMemPrefetchAsync(p, 4, 0); }",
      "int f(cudaDeviceProp &p) { return p.clockRate + p.computeMode + p.deviceOverlap; }",
      "texture<float, 1> t;\n__global__ void k(float *p) { *p = tex1Dfetch(t, 0); }\n"
      "void f(float *p) { t.normalized = 0; cudaBindTexture(0, t, p, 64); cudaUnbindTexture(t); }",
      "#include <cutil_inline.h>\n#include <cutil_math.h>\n"
      "float3 f(float3 v) { cutilSafeCall(cudaFree(0)); CUT_CHECK_ERROR(\"\"); return v * 2.0f; }",
      "#include <npp.h>\nvoid f(Npp8u *p, NppiSize s, Npp64f *r) { nppiSum_8u_C1R(p, 4, s, p, r); "
      "}",
      "#include <cudpp/cudpp.h>\nvoid f(CUDPPHandle h, int *a, int *b) { cudppScan(h, a, b, 4); }");
  const Outcome outcome = lintStrictly(source);
  INFO(source << '\n' << outcome);
  CHECK(outcome.status == 0);
}

TEST_CASE("Thrust is found and parses") {
  const Outcome outcome = lintStrictly("#include <thrust/device_ptr.h>\n"
                                       "thrust::device_ptr<int> f(int *p) {\n"
                                       "  return thrust::device_pointer_cast(p);\n}\n");
  INFO(outcome);
  CHECK(outcome.status == 0);
}

TEST_CASE("a C file is parsed as C, however old") {
  const Outcome outcome =
      lintStrictly("#include <cuda_runtime.h>\n" + readsDeviceMemory() +
                       "main() { int *new = undeclared(); cudaThreadExit(); }\n",
                   "old.c");
  INFO(outcome);
  CHECK(outcome.status == 1);
  CHECK(findingsIn(outcome.out) == Lines{"old.c:5 cuda-host-deref"});
}

TEST_CASE("managed variables are not taken for device variables") {
  const Outcome outcome = lintStrictly("__managed__ int shared;\n__device__ int hidden;\n"
                                       "int f() { return shared; }\nint g() { return hidden; }\n");
  CHECK(findingsIn(outcome.out) == Lines{"a.cu:4 cuda-host-deref"});
}

TEST_CASE("an error in a kernel leaves the host code whole") {
  const Outcome outcome =
      lintStrictly(readsDeviceMemory() + "template <class T> __global__ void k(T *) { gone(); }\n");
  INFO(outcome);
  CHECK(outcome.status == 1);
}

TEST_CASE("a missing header is named and does not stop the analysis") {
  const ScratchFolder folder;
  folder.write("a.cu", "#include <absent/library.h>\ntemplate <class T>\n" + readsDeviceMemory() +
                           "float f() { return first<int>(); }\nAbsent g();\n");
  const Outcome outcome = runCutidy(folder, {});
  CHECK(outcome.status == 1);
  CHECK(findingsIn(outcome.out) == Lines{"a.cu:6 cuda-host-deref"});
  CHECK_THAT(outcome.err,
             ContainsSubstring("1 file analysed only in part") &&
                 ContainsSubstring("a.cu: missing absent/library.h; 1 error at a.cu:9"));
  CHECK(runCutidy(folder, {"--strict"}).status == 2);
}

TEST_CASE("a project's own cuda.h does not displace the toolkit's") {
  const ScratchFolder folder;
  folder.write("inc/cuda.h", "typedef int OwnType;\n");
  folder.write("a.cu", "#include <cuda.h>\nOwnType n;\n" + correctProgram);
  const Outcome outcome = runCutidy(folder, {"--strict", "--", "-Iinc"});
  INFO(outcome);
  CHECK(outcome.status == 0);
}

} // namespace cutidy::test
