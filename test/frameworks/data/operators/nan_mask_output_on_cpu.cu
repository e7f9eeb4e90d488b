// The output's options give a dtype and no device, so the kernel writes to a CPU tensor.
#include <torch/extension.h>

#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

template <typename scalar_t>
__global__ void nan_mask_cuda_kernel(
    const scalar_t* __restrict__ input,
    bool* __restrict__ mask,
    size_t size) {
  const size_t index = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (index < size) {
    mask[index] = isnan(input[index]); // expect: cuda-host-pointer-on-device
  }
}

torch::Tensor nan_mask_cuda(torch::Tensor input) {
  TORCH_CHECK(input.device().type() == torch::kCUDA, "input must be a CUDA tensor");
  TORCH_CHECK(input.is_contiguous(), "input must be contiguous");
  const at::cuda::OptionalCUDAGuard device_guard(input.device());

#ifdef FIXED
  auto options = torch::TensorOptions().dtype(torch::kBool).device(input.device());
#else
  auto options = torch::TensorOptions().dtype(torch::kBool); // expect: cuda-host-pointer-on-device
#endif
  auto mask = torch::zeros(input.sizes(), options); // expect: cuda-host-pointer-on-device
  if (input.numel() == 0) {
    return mask;
  }

  const int threads = 1024;
  const dim3 blocks((input.numel() + threads - 1) / threads);
  const auto stream = at::cuda::getCurrentCUDAStream();
  AT_DISPATCH_FLOATING_TYPES(input.scalar_type(), "nan_mask_cuda", ([&] { // expect: cuda-host-pointer-on-device
    nan_mask_cuda_kernel<scalar_t><<<blocks, threads, 0, stream>>>( // expect: cuda-host-pointer-on-device
        input.data_ptr<scalar_t>(),
        mask.data_ptr<bool>(), // expect: cuda-host-pointer-on-device
        input.numel());
  }));
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return mask;
}

#ifndef VERIFY
PYBIND11_MODULE(nan_mask, m) {
  m.def("nan_mask", &nan_mask_cuda, "Where the input is NaN (CUDA)");
}
#endif

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor x = at::randn({3000}, harness::gpu()).sqrt();
  return harness::same(nan_mask_cuda(x), x.isnan());
}
#endif
