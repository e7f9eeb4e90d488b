// The xyz slice of an (N, 4) cloud keeps a row stride of 4, and the kernel steps by 3.
#include <torch/types.h>

#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

#define THREADS_PER_BLOCK 256
#define DIVUP(m, n) ((m) / (n) + ((m) % (n) > 0))

__global__ void point_range_kernel(int64_t n, const float *xyz, float *range) {
    int64_t pt_idx = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (pt_idx >= n) return;
    xyz += pt_idx * 3;
    range[pt_idx] = sqrtf(xyz[0] * xyz[0] + xyz[1] * xyz[1] + xyz[2] * xyz[2]); // expect: cuda-tensor-layout
}

void point_range_launcher(int64_t n, const float *xyz, float *range, cudaStream_t stream) {
    dim3 blocks(DIVUP(n, THREADS_PER_BLOCK));
    dim3 threads(THREADS_PER_BLOCK);
    point_range_kernel<<<blocks, threads, 0, stream>>>(n, xyz, range); // expect: cuda-tensor-layout
    C10_CUDA_KERNEL_LAUNCH_CHECK();
}

// points: (N, 4), as x, y, z and intensity
torch::Tensor point_range_gpu(torch::Tensor points) {
    TORCH_CHECK(points.is_cuda(), "points must be a CUDA tensor");
    TORCH_CHECK(points.is_contiguous(), "points must be contiguous");
    TORCH_CHECK(points.scalar_type() == torch::kFloat, "points must be float32");
    TORCH_CHECK(points.dim() == 2 && points.size(1) == 4, "points must be (N, 4)");
    c10::cuda::CUDAGuard guard(points.get_device());

    int64_t n = points.size(0);
    torch::Tensor range = torch::empty({n}, points.options());
    if (n == 0) return range;
#ifdef FIXED
    torch::Tensor xyz_tensor = points.slice(1, 0, 3).contiguous();
#else
    torch::Tensor xyz_tensor = points.slice(1, 0, 3); // expect: cuda-tensor-layout
#endif
    const float *xyz = xyz_tensor.data_ptr<float>(); // expect: cuda-tensor-layout
    point_range_launcher(n, xyz, range.data_ptr<float>(), at::cuda::getCurrentCUDAStream()); // expect: cuda-tensor-layout
    return range;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor points = at::randn({513, 4}, harness::gpu());
  return harness::same(point_range_gpu(points), points.slice(1, 0, 3).square().sum(1).sqrt());
}
#endif
