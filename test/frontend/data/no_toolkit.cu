// A correct program that uses each part of the bundled declarations the way that real ones do.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_runtime.h>
#include <curand_kernel.h>
#include <device_launch_parameters.h>
#include <math_constants.h>
#include <mma.h>

#include <algorithm>
#include <cassert>
#include <complex>
#include <cstdio>
#include <memory>
#include <vector>

namespace cg = cooperative_groups;
using namespace nvcuda;

__constant__ float weights[4];
__managed__ int rounds;

// Errors in kernels are not counted, so these are for the host too.
__host__ __device__ float mix(float4 v, half h, __nv_bfloat16 b) {
  half sum = h + __float2half(v.x);
  sum += 1;
  const half2 pair = __floats2half2_rn(v.y, (float)b);
  return fminf(rsqrtf(v.w), CUDART_PI_F) + max(v.z, 0.0f) + (sum > h ? __low2float(pair) : 0.0f);
}

__host__ __device__ float sample(cudaTextureObject_t image, float *total, curandState *state, unsigned x) {
  const dim3 shape = gridDim;
  assert(x < shape.x * warpSize);
  curand_init(1, x, 0, state);
  float value = tex2D<float4>(image, x, curand_uniform(state)).x * __expf(__ldg(total));
  value += __shfl_down_sync(__activemask(), value, min(x, 16)) + __popc(__ballot_sync(~0U, x));
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(cg::this_thread_block());
  cg::sync(warp);
  printf("%u\n", x);
  return atomicAdd(total, cg::reduce(warp, value, cg::plus<float>()));
}

__global__ void __launch_bounds__(64) scale(float *data, int count) {
  extern __shared__ float tile[];
  tile[threadIdx.x] = data[threadIdx.x % count] * weights[0];
  __syncthreads();
  data[threadIdx.x % count] = tile[0];
}

int main() {
  struct Local {
    float value;
  };
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  std::vector<float> host(properties.warpSize, 1.0f);
  const size_t bytes = host.size() * sizeof(float);

  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMemPool_t pool;
  cudaDeviceGetDefaultMemPool(&pool, 0);
  Local *locals;
  cudaMallocFromPoolAsync(&locals, sizeof(Local), pool, stream);
  cudaFreeAsync(locals, stream);
  float *data;
  cudaMalloc(&data, bytes);
  const std::unique_ptr<float, decltype(&cudaFree)> owner(data, &cudaFree);
  cudaMemcpy(data, host.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(weights, host.data(), sizeof weights);

  int blocks, threads;
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, scale);
  cudaGraph_t graph;
  cudaGraphExec_t instance;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  scale<<<dim3(1, 1), 64, 64 * sizeof(float), stream>>>(data, host.size());
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&instance, graph, nullptr, nullptr, 0);
  cudaGraphLaunch(instance, stream);
  cudaStreamSynchronize(stream);

  cublasHandle_t blas;
  cublasCreate(&blas);
  float norm;
  cublasSnrm2(blas, host.size(), data, 1, &norm);
  cublasDestroy(blas);
  cudaStreamDestroy(stream);
  return cudaCreateChannelDesc<float2>().x + std::abs(std::complex<float>(norm, rounds));
}
