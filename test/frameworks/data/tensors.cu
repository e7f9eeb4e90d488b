// Tensors as memory: each faulty function is followed by a right one that is much like it.
#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>

__global__ void fill(float *p) { p[threadIdx.x] = 1; }
__global__ void total(float *sum) { atomicAdd(sum, 1.0f); }
__global__ void fillHalves(__half *p) { p[threadIdx.x] = p[0]; }
__global__ void choose(const float *sums, float *first, float *second) {
  const bool isFirstPass = sums == nullptr;
  for (int turn = 0; turn < 2; ++turn)
    if (!isFirstPass)
      second[threadIdx.x] = sums[0];
  first[threadIdx.x] = 0;
}

#define OPERATOR(x)                                                                                \
  const at::DeviceGuard guard(x.device());                                                         \
  const cudaStream_t stream = at::cuda::getCurrentCUDAStream()

float readBeforeTheLaunch(torch::Tensor x) {
  OPERATOR(x);
  const float first = x.data_ptr<float>()[0]; // expect: cuda-host-deref
  fill<<<1, 32, 0, stream>>>(x.data_ptr<float>());
  return first;
}

float eitherDevice(torch::Tensor x) {
  OPERATOR(x);
  if (!x.is_cuda())
    return x.data_ptr<float>()[0];
  fill<<<1, 32, 0, stream>>>(x.data_ptr<float>());
  return x.cpu().data_ptr<float>()[0];
}

float pointerOfTemporary(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda());
  const float *host = x.cpu().data_ptr<float>();
  return host[0]; // expect: cuda-use-after-free
}

float pointerOfKeptCopy(torch::Tensor x, std::vector<torch::Tensor> &kept) {
  TORCH_CHECK(x.is_cuda());
  const float *host = nullptr;
  {
    torch::Tensor copy = x.cpu();
    host = copy.data_ptr<float>();
    kept.push_back(copy);
  }
  return host[0];
}

void onTheCpuByDefault(torch::Tensor x) {
  OPERATOR(x);
  torch::Tensor out = torch::zeros({32}, torch::kFloat32);
  fill<<<1, 32, 0, stream>>>(out.data_ptr<float>()); // expect: cuda-host-pointer-on-device
}

void everyWayToAskForAGpu(torch::Tensor x, const std::string &name) {
  OPERATOR(x);
  const auto launch = [&](torch::Tensor out) { fill<<<1, 32, 0, stream>>>(out.data_ptr<float>()); };
  launch(torch::zeros({32}, torch::kCUDA));
  launch(torch::zeros({32}, torch::dtype(torch::kFloat32).device(torch::kCUDA, 0)));
  launch(torch::zeros({32}, torch::Device("cuda:0")));
  launch(torch::zeros({32}, torch::TensorOptions().device(name)));
  launch(torch::zeros({32}, x.device()));
  launch(torch::zeros({32}, torch::TensorOptions().pinned_memory(true)));
  launch(torch::zeros({32}).to(x.device()));
  launch(torch::zeros({32}).cuda());
  launch(x.new_zeros({32}));
}

void tooSmall(torch::Tensor x) {
  OPERATOR(x);
  torch::Tensor out = torch::empty({4, 4}, x.options());
  fill<<<1, 32, 0, stream>>>(out.data_ptr<float>()); // expect: cuda-kernel-overflow
}

void resized(torch::Tensor x) {
  OPERATOR(x);
  torch::Tensor out = torch::empty({4, 4}, x.options());
  const torch::Tensor same = out;
  same.resize_({4, 8});
  fill<<<1, 32, 0, stream>>>(out.data_ptr<float>());
}

torch::Tensor addedToJunk(torch::Tensor x) {
  OPERATOR(x);
  torch::Tensor sum = torch::empty({1}, x.options());
  total<<<1, 32, 0, stream>>>(sum.data_ptr<float>()); // expect: cuda-uninitialized-read
  return sum;
}

torch::Tensor clearedThroughAView(torch::Tensor x) {
  OPERATOR(x);
  torch::Tensor sum = torch::empty({1}, x.options());
  sum.view({-1}).zero_();
  total<<<1, 32, 0, stream>>>(sum.data_ptr<float>());
  return sum;
}

void otherHalves(torch::Tensor x) {
  OPERATOR(x);
  TORCH_CHECK(x.dtype() == torch::kBFloat16);
  fillHalves<<<1, 32, 0, stream>>>((__half *)x.data_ptr()); // expect: cuda-type-mismatch
}

void sameHalves(torch::Tensor x) {
  OPERATOR(x);
  TORCH_CHECK(x.dtype() == torch::kHalf);
  fillHalves<<<1, 32, 0, stream>>>((__half *)x.data_ptr<at::Half>());
}

void waitsForTheCurrentStream(torch::Tensor x, float *result) {
  OPERATOR(x);
  float *pinned;
  cudaMallocHost(&pinned, sizeof(float));
  cudaMemcpyAsync(pinned, x.data_ptr<float>(), sizeof(float), cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(at::cuda::getCurrentCUDAStream());
  *result = *pinned;
  cudaFreeHost(pinned);
}

void withoutOptionalBuffers(torch::Tensor x) {
  OPERATOR(x);
  choose<<<1, 32, 0, stream>>>(nullptr, x.data_ptr<float>(), nullptr);
}

void dispatchedButOnlyForFloats(torch::Tensor x) {
  OPERATOR(x);
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "fill",
                             [&] { fill<<<1, 32, 0, stream>>>(x.data_ptr<float>()); });
}

void wrongInEveryCase(torch::Tensor x) {
  OPERATOR(x);
  torch::Tensor out = torch::zeros({32}, x.options().dtype(torch::kLong));
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "fill", [&] {
    fill<<<1, 32, 0, stream>>>(out.data_ptr<float>()); // expect: cuda-type-mismatch
  });
}

void dispatchesAfterCheck(torch::Tensor x) {
  OPERATOR(x);
  TORCH_CHECK(x.scalar_type() == torch::kFloat);
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "fill", [&] {
    fill<<<1, 32, 0, stream>>>(static_cast<float *>(x.data_ptr()));
  });
}

float checkedForEitherBackEnd(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda() || x.is_privateuseone());
  return x.data_ptr<float>()[0]; // expect: cuda-host-deref
}

static void checkMask(const std::optional<torch::Tensor> &mask) {
  if (mask.has_value())
    TORCH_CHECK(mask->is_cuda());
}

float optionalThatWasChecked(const std::optional<torch::Tensor> &mask) {
  checkMask(mask);
  return mask.has_value() ? mask->data_ptr<float>()[0] : 0; // expect: cuda-host-deref
}

float checkedOnlyInOneMode(torch::Tensor x, bool onGpu) {
  if (onGpu)
    TORCH_CHECK(x.is_cuda());
  return onGpu ? 0 : x.data_ptr<float>()[0];
}

float pointerTakenOnOneDevice(torch::Tensor x, const float **device) {
  if (x.is_cuda())
    *device = x.data_ptr<float>();
  return x.is_cuda() ? 0 : x.data_ptr<float>()[0];
}

static torch::Tensor zerosOrNothing(torch::Tensor like, bool isNeeded) {
  return isNeeded ? torch::zeros({4}, like.options()) : torch::empty({1}, like.options());
}

// Five choices make more paths than are kept apart.
#define FIVE_TENSORS(like, needed)                                                                 \
  const torch::Tensor a = zerosOrNothing(like, needed[0]), b = zerosOrNothing(like, needed[1]),    \
                      c = zerosOrNothing(like, needed[2]), d = zerosOrNothing(like, needed[3]),    \
                      e = zerosOrNothing(like, needed[4])

float oneOfTwoOnTheGpu(torch::Tensor x, const bool *needed) {
  TORCH_CHECK(x.is_cuda());
  FIVE_TENSORS(x, needed);
  return e.data_ptr<float>()[0]; // expect: cuda-host-deref
}

float oneOfTwoOnTheCpu(torch::Tensor x, const bool *needed) {
  FIVE_TENSORS(x.cpu(), needed);
  return e.data_ptr<float>()[0];
}

float stackedOnTheGpu(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda());
  const torch::Tensor both = torch::stack({x, x});
  return both.data_ptr<float>()[0]; // expect: cuda-host-deref
}

float stackedOnTheCpu(torch::Tensor x) {
  const torch::Tensor both = torch::stack({x.cpu(), x.cpu()});
  return both.data_ptr<float>()[0];
}

void uploadsFromTheCpu(torch::Tensor x, void *device) {
  cudaMemcpy(device, x.data_ptr(), x.nbytes(), cudaMemcpyHostToDevice);
}

__global__ void halve(float *values) { values[threadIdx.x] /= 2; }
template <class T> T *elementsOf(const torch::Tensor &x) {
  if (x.scalar_type() == torch::kHalf)
    return reinterpret_cast<T *>(x.data_ptr<at::Half>());
  return reinterpret_cast<T *>(x.data_ptr<float>());
}
void halvesThroughHelper(torch::Tensor x) {
  const c10::cuda::CUDAGuard guard(x.device());
  halve<<<1, 32, 0, c10::cuda::getCurrentCUDAStream()>>>(elementsOf<float>(x));
}
