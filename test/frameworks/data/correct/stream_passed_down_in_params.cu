// The stream starts out as null in a struct, and a parameter defaults to 0; both get the current one.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

#include <optional>

struct AffineParams {
    const void *x = nullptr;
    const void *bias = nullptr;
    void *y = nullptr;
    int64_t rows = 0, cols = 0;
    float scale = 1.f;
    cudaStream_t stream = nullptr;
};

template <bool kHasBias>
__global__ void affine_kernel(AffineParams p) {
    const float *x = static_cast<const float *>(p.x) + blockIdx.x * p.cols;
    float *y = static_cast<float *>(p.y) + blockIdx.x * p.cols;
    for (int64_t c = threadIdx.x; c < p.cols; c += blockDim.x) {
        y[c] = p.scale * x[c] + (kHasBias ? static_cast<const float *>(p.bias)[c] : 0.f);
    }
}

template <bool kHasBias>
static void launch_affine(const AffineParams &p, cudaStream_t stream = 0) {
    auto kernel = &affine_kernel<kHasBias>;
    kernel<<<p.rows, 128, 0, stream>>>(p);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
}

static void run_affine(const AffineParams &p) {
    if (p.bias != nullptr) {
        launch_affine<true>(p, p.stream);
    } else {
        launch_affine<false>(p, p.stream);
    }
}

at::Tensor affine(const at::Tensor &x, double scale, const std::optional<at::Tensor> &bias_) {
    TORCH_CHECK(x.is_cuda() && x.is_contiguous() && x.scalar_type() == at::kFloat && x.dim() == 2);
    AffineParams p;
    if (bias_.has_value()) {
        auto bias = bias_.value();
        TORCH_CHECK(bias.device() == x.device() && bias.scalar_type() == at::kFloat);
        TORCH_CHECK(bias.dim() == 1 && bias.size(0) == x.size(1) && bias.stride(-1) == 1);
        p.bias = bias.data_ptr();
    }
    at::cuda::CUDAGuard device_guard{x.device()};
    at::Tensor y = at::empty_like(x);
    p.x = x.data_ptr();
    p.y = y.data_ptr();
    p.rows = x.size(0);
    p.cols = x.size(1);
    p.scale = scale;
    p.stream = at::cuda::getCurrentCUDAStream().stream();
    if (p.rows > 0) { run_affine(p); }
    return y;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor x = at::randn({11, 300}, harness::gpu()), bias = at::randn({300}, harness::gpu());
  const at::Tensor got = affine(harness::late(x), 3, bias);
  return harness::same(got, 3 * x + bias) && harness::same(affine(x, 2, std::nullopt), 2 * x);
}
#endif
