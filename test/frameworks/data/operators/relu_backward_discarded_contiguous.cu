// contiguous() returns a new tensor, which is thrown away, so the gradient stays strided.
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

template <typename scalar_t>
static __global__ void leaky_backward_kernel(scalar_t* grad_in, const scalar_t* grad_out,
                                             const scalar_t* x, scalar_t slope, int64_t size) {
  int64_t i = threadIdx.x + static_cast<int64_t>(blockDim.x) * blockIdx.x;
  if (i < size)
    grad_in[i] = x[i] > 0 ? grad_out[i] : grad_out[i] * slope; // expect: cuda-tensor-layout
}

at::Tensor leaky_relu_backward_op(at::Tensor grad_out, at::Tensor x, double slope) {
  AT_ASSERTM(x.is_cuda() && grad_out.device() == x.device(), "tensors must share a GPU");
  AT_ASSERTM(grad_out.scalar_type() == x.scalar_type(), "tensors must share a dtype");
  AT_ASSERTM(grad_out.sizes() == x.sizes(), "tensors must share a shape");
  const at::OptionalDeviceGuard guard(at::device_of(x));

  x = x.contiguous();
#ifdef FIXED
  grad_out = grad_out.contiguous();
#else
  grad_out.contiguous(); // expect: cuda-tensor-layout
#endif
  auto grad_in = at::empty(x.sizes(), x.options());
  const int64_t size = x.numel();
  if (size == 0)
    return grad_in;

  cudaStream_t stream = at::cuda::getCurrentCUDAStream(x.get_device());
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "leaky_backward", [&] { // expect: cuda-tensor-layout
    leaky_backward_kernel<scalar_t><<<(size - 1) / 128 + 1, 128, 0, stream>>>( // expect: cuda-tensor-layout
        grad_in.data_ptr<scalar_t>(),
        grad_out.data_ptr<scalar_t>(), // expect: cuda-tensor-layout
        x.data_ptr<scalar_t>(), slope, size);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  });
  return grad_in;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor x = at::randn({20, 31}, harness::gpu());
  const at::Tensor grad = at::randn({31, 20}, harness::gpu()).t();
  return harness::same(leaky_relu_backward_op(grad, x, 0.2), at::where(x > 0, grad, 0.2 * grad));
}
#endif
