// Findings that depend on a whole program, or on how a library is configured, and so cannot share
// a file with the other cases in test/checks/data.

#include "test/support/process.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

namespace cutidy::test {
namespace {

using Findings = std::vector<std::string>;

Findings lint(const ScratchFolder &folder, const std::vector<std::string> &arguments) {
  std::vector<std::string> all = {"--strict"};
  all.insert(all.end(), arguments.begin(), arguments.end());
  const Outcome outcome = runCutidy(folder, all);
  INFO(outcome);
  REQUIRE(outcome.status != 2);
  return findingsIn(outcome.out);
}

/// A call that is wrong with one text in place of its `@`, and right with another.
struct Misuse {
  std::string code, wrong, right, check;
};

/// The little that the cases need of libraries that may not be installed.
constexpr const char *libraries = R"(#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cufft.h>
extern "C" {
#ifndef cublasSscal_64
cublasStatus_t cublasSscal_64(cublasHandle_t, int64_t, const float *, float *, int64_t);
#endif
typedef struct cudnnContext *cudnnHandle_t;
typedef struct cudnnTensorStruct *Tensor;
enum cudnnStatus_t { CUDNN_STATUS_SUCCESS };
cudnnStatus_t cudnnCreateTensorDescriptor(Tensor *), cudnnDestroyTensorDescriptor(Tensor);
cudnnStatus_t cudnnAddTensor(cudnnHandle_t, const void *, Tensor, const void *, const void *,
                             Tensor, void *);
enum ncclResult_t { ncclSuccess };
enum ncclDataType_t { ncclBfloat16 = 9 };
ncclResult_t ncclRecv(void *, size_t, ncclDataType_t, int, struct ncclComm *, cudaStream_t);
enum { MPI_FLOAT = 0x4c00040a };
int MPI_Send(const void *, int, int, int, int, int);
}
)";

} // namespace

TEST_CASE("each way to set a kernel's attributes may allow it more shared memory") {
  const auto [call, allows] = GENERATE(table<std::string, bool>({
      {"cudaKernelSetAttributeForDevice(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536, 0)",
       true},
      {"cuKernelSetAttribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 65536, k, 0)", true},
      {"cuKernelSetCacheConfig(k, CU_FUNC_CACHE_PREFER_SHARED, 0)", false},
  }));
  const ScratchFolder folder;
  folder.write("a.cu", "#include <cuda.h>\n__global__ void idle() {}\nvoid run(CUkernel k) {\n" +
                           call + ";\nidle<<<1, 1, 65536>>>();\n}\n");
  CHECK(lint(folder, {"a.cu"}) == (allows ? Findings{} : Findings{"a.cu:5 cuda-launch-config"}));
}

TEST_CASE("a library's misuse is reported, and the call next to it is not") {
  const Misuse misuse = GENERATE(values<Misuse>({
      {"cublasSscal_64(blas, 16, &one, @, 1);", "h", "d", "host-pointer-on-device"},
      {"cublasSgeam(blas, N, N, 4, 4, &@, h, 4, &one, d, 4, d, 4);", "one", "zero",
       "host-pointer-on-device"},
      {"float *list[] = {d}; "
       "cublasSgemmBatched(blas, N, N, 4, 4, 4, &one, table, 4, table, 4, &zero, @, 4, 1);",
       "list", "table", "host-pointer-on-device"},
      {"cublasGemmEx(blas, N, N, 4, 2, 2, &one, table, CUDA_R_16BF, @, table, CUDA_R_16BF, 2, "
       "&zero, d, CUDA_R_32F, 4, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);",
       "2", "4", "pitch"},
      {"cublasLtMatmul(0, 0, &one, d, 0, d, 0, &zero, 0, 0, @, 0, 0, 0, 0, 0);", "h", "table",
       "host-pointer-on-device"},
      {"cudnnAddTensor(0, &one, 0, @, &one, 0, d);", "h", "table", "host-pointer-on-device"},
      {"Tensor t; cudnnCreateTensorDescriptor(&t); cudnnDestroyTensorDescriptor(t); @;",
       "cudnnDestroyTensorDescriptor(t)", "", "double-free"},
      {"cufftHandle plan; int n[] = {2, 2, @}; "
       "cufftPlanMany(&plan, 3, n, 0, 1, 0, 0, 1, 0, CUFFT_C2C, 1); "
       "cufftExecC2C(plan, (float2 *)table, (float2 *)d, CUFFT_FORWARD); cufftDestroy(plan);",
       "4", "2", "buffer-overflow"},
      {"cudaDeviceSynchronize(); MPI_Send(d, @, MPI_FLOAT, 1, 0, 0);", "17", "16",
       "buffer-overflow"},
      {"ncclRecv(d, @, ncclBfloat16, 0, 0, 0);", "33", "32", "buffer-overflow"},
      {"float *p; cudaMallocHost(&p, 64); cudaMemcpyAsync(p, d, 64, cudaMemcpyDefault); @; "
       "MPI_Send(p, 16, MPI_FLOAT, 1, 0, 0); cudaFreeHost(p);",
       "", "cudaDeviceSynchronize()", "missing-sync"},
      {"void *p; cudaIpcOpenMemHandle(&p, {}, 1); cudaMemcpy(h, p, 64, cudaMemcpyDeviceToHost); "
       "@(p);",
       "cudaFree", "cudaIpcCloseMemHandle", "mismatched-free"},
      {"CUdeviceptr p; cuMemAddressReserve(&p, 1 << 21, 0, 0, 0); @;", "cuMemFree(p)",
       "cuMemAddressFree(p, 1 << 21)", "mismatched-free"},
      {"cudaMemPool_t pool; cudaMemPoolProps kind{}; cudaMemPoolCreate(&pool, &kind); @; "
       "cudaMemPoolDestroy(pool);",
       "cudaMemPoolDestroy(pool)", "", "double-free"},
  }));
  const bool isWrong = GENERATE(true, false);
  std::string code = misuse.code;
  code.replace(code.find('@'), 1, isWrong ? misuse.wrong : misuse.right);
  CAPTURE(code);
  const ScratchFolder folder;
  folder.write("system/libraries.h", libraries);
  folder.write("a.cu", R"(#include <libraries.h>
void run(cublasHandle_t blas, float **table) {
  const cublasOperation_t N = CUBLAS_OP_N;
  float one = 1, zero = 0, h[16] = {}, *d;
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
)" + code + "\ncudaFree(d);\n}\n");
  CHECK(lint(folder, {"--checks=-cuda-unchecked-call", "a.cu", "--", "-isystem", "system"}) ==
        (isWrong ? Findings{"a.cu:7 cuda-" + misuse.check} : Findings{}));
}

TEST_CASE("CUB's merge writes both of its inputs' elements") {
  const int room = GENERATE(16, 32);
  const ScratchFolder folder;
  folder.write("a.cu", R"(#include <cub/device/device_merge.cuh>
int *merge(const int *a, const int *b) {
  int *out;
  void *temp;
  size_t bytes = 4096;
  cudaMalloc(&temp, bytes);
  cudaMalloc(&out, ROOM * sizeof(int));
  cub::DeviceMerge::MergeKeys(temp, bytes, a, 16, b, 16, out);
  return out;
}
)");
  CHECK(lint(folder, {"--checks=-*,cuda-buffer-overflow", "a.cu", "--",
                      "-DROOM=" + std::to_string(room)}) ==
        (room == 16 ? Findings{"a.cu:8 cuda-buffer-overflow"} : Findings{}));
}

TEST_CASE("a device_vector is host memory only in a file that gives Thrust a host backend") {
  const std::string backend = GENERATE("CPP", "OMP");
  const std::string source = R"(#include <thrust/device_vector.h>
#include <thrust/sequence.h>
static __global__ void clear(int *value) { *value = 0; }
int NAME() {
  thrust::device_vector<int> values(16);
  thrust::sequence(values.begin(), values.end());
  int *raw = thrust::raw_pointer_cast(values.data());
  const int last = raw[15];
  clear<<<1, 1>>>(raw);
  return last;
}
)";
  const ScratchFolder folder;
  folder.write("cpu.cu", "#define NAME onCpu\n#define _OPENMP 201511\n#include <cstddef>\n"
                         "#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_" +
                             backend + "\n" + source);
  folder.write("gpu.cu", "#define NAME onGpu\n" + source);
  CHECK(lint(folder, {"cpu.cu", "gpu.cu"}) ==
        Findings{"cpu.cu:13 cuda-host-pointer-on-device", "gpu.cu:9 cuda-host-deref"});
}

TEST_CASE("the debug flag of older CUB does not change which overload a call is") {
  const ScratchFolder folder;
  folder.write("old/cub.h", R"(namespace cub {
struct DeviceRadixSort {
  static cudaError_t SortKeys(void *, size_t &, const int *, int *, int, int = 0, int = 32,
                              cudaStream_t = 0, bool = false);
};
}
)");
  folder.write("a.cu", R"(#include <cub.h>
int first(const int *in) {
  size_t bytes = 4096;
  int *temp, *out;
  cudaMalloc(&temp, bytes);
  cudaMallocManaged(&out, 64 * sizeof(int));
  cub::DeviceRadixSort::SortKeys(temp, bytes, in, out, 64);
  return *out;
}
)");
  CHECK(lint(folder, {"--checks=-*,cuda-missing-sync", "a.cu", "--", "-isystem", "old"}) ==
        Findings{"a.cu:8 cuda-missing-sync"});
}

TEST_CASE("another library may select a device, and the standard library does not") {
  const auto [call, maySelect] = GENERATE(table<std::string, bool>({
      {"vision::useGpu(1)", true},
      {"std::this_thread::yield()", false},
      {"rand()", false},
  }));
  const ScratchFolder folder;
  folder.write("system/vision.h", "namespace vision { void useGpu(int); }\n");
  folder.write("a.cu", "#include <thread>\n#include <vision.h>\nint main() {\n"
                       "float *d;\ncudaMalloc(&d, 4);\n" +
                           call + ";\ncudaDeviceReset();\ncudaFree(d);\n}\n");
  CHECK(lint(folder, {"a.cu", "--", "-isystem", "system"}) ==
        (maySelect ? Findings{} : Findings{"a.cu:8 cuda-double-free"}));
}

} // namespace cutidy::test
