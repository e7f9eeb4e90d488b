#include <ATen/cuda/CUDAContext.h>
#include <NvInfer.h>
#include <torch/extension.h>

__global__ void fill(float *p) { p[threadIdx.x] = 1; }

void bare(torch::Tensor x) {
  fill<<<1, 32>>>(x.data_ptr<float>()); // expect
  fill<<<1, 16>>>(x.data_ptr<float>());
}

void onCurrent(torch::Tensor x) {
  fill<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>());
}

void cleared(torch::Tensor x) {
  cudaMemset(x.data_ptr(), 0, x.nbytes()); // expect
}

void clearedOnCurrent(torch::Tensor x) {
  cudaMemsetAsync(x.data_ptr(), 0, x.nbytes(), at::cuda::getCurrentCUDAStream());
}

static void launch(float *p) {
  fill<<<1, 32, 0, 0>>>(p); // expect
}
void throughHelper(torch::Tensor x) { launch(x.data_ptr<float>()); }

void orderedByHand(torch::Tensor x) {
  at::cuda::getCurrentCUDAStream().synchronize();
  fill<<<1, 32>>>(x.data_ptr<float>());
  cudaDeviceSynchronize();
}

void onItsOwnMemory(torch::Tensor x) {
  float *p;
  cudaMalloc(&p, 32 * sizeof(float));
  fill<<<1, 32>>>(p);
  cudaFree(p);
}

void ignoresStream(float *p, cudaStream_t stream) {
  fill<<<1, 32>>>(p); // expect
}

void usesStream(float *p, cudaStream_t stream) { fill<<<1, 32, 0, stream>>>(p); }

void fallsBack(float *p, cudaStream_t stream) {
  if (stream)
    fill<<<1, 32, 0, stream>>>(p);
  else
    fill<<<1, 32>>>(p);
}

void uploadsFirst(float *p, const float *host, cudaStream_t stream) {
  cudaMemcpy(p, host, 32 * sizeof(float), cudaMemcpyHostToDevice);
  fill<<<1, 32, 0, stream>>>(p);
}

void givenBlockingStream(float *p, cudaStream_t stream) { fill<<<1, 32>>>(p); }
void itsCaller(float *p) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  givenBlockingStream(p, stream);
  cudaStreamDestroy(stream);
}

struct Plugin : nvinfer1::IPluginV2 {
  int32_t enqueue(int32_t batch, const void *const *inputs, void *const *outputs, void *workspace,
                  cudaStream_t stream) noexcept override {
    fill<<<1, 32>>>(static_cast<float *>(outputs[0])); // expect
    return 0;
  }
};

struct Scene {
  torch::Tensor heights;
  void keepsItsOwnData() { fill<<<1, 32>>>(heights.data_ptr<float>()); }
  torch::Tensor givesItsData() {
    fill<<<1, 32>>>(heights.data_ptr<float>()); // expect
    return heights;
  }
};
