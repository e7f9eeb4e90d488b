#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void fill(float *p) { p[threadIdx.x] = 1; }

void bare(torch::Tensor x) {
  fill<<<1, 32>>>(x.data_ptr<float>()); // expect
  fill<<<1, 16>>>(x.data_ptr<float>());
}

void guarded(torch::Tensor x) {
  const c10::cuda::CUDAGuard guard(x.device());
  fill<<<1, 32>>>(x.data_ptr<float>());
}

void guardedTooBriefly(torch::Tensor x) {
  {
    const c10::cuda::CUDAGuard guard(x.device());
  }
  fill<<<1, 32>>>(x.data_ptr<float>()); // expect
}

void selected(torch::Tensor x) {
  cudaSetDevice(x.get_device());
  fill<<<1, 32>>>(x.data_ptr<float>());
}

void checked(torch::Tensor x) {
  TORCH_CHECK(x.get_device() == c10::cuda::current_device());
  fill<<<1, 32>>>(x.data_ptr<float>());
}

void inner(torch::Tensor x) { fill<<<1, 32>>>(x.data_ptr<float>()); }
void guardingCaller(torch::Tensor x) {
  const at::OptionalDeviceGuard guard(at::device_of(x));
  inner(x);
}

void registered(torch::Tensor x) {
  fill<<<1, 32>>>(x.data_ptr<float>()); // expect
}
PYBIND11_MODULE(ops, m) { m.def("registered", &registered); }

torch::Tensor madeLikeItsInput(torch::Tensor x) {
  torch::Tensor out = torch::empty({32}, x.options());
  fill<<<1, 32>>>(out.data_ptr<float>()); // expect
  return out;
}

torch::Tensor madeOnTheCurrentDevice(torch::Tensor x) {
  torch::Tensor out = torch::empty({32}, torch::kCUDA);
  fill<<<1, 32>>>(out.data_ptr<float>());
  return out;
}

struct Gradient : torch::autograd::Function<Gradient> {
  static torch::autograd::variable_list backward(torch::autograd::AutogradContext *context,
                                                 torch::autograd::variable_list gradients) {
    fill<<<1, 32>>>(gradients[0].data_ptr<float>());
    return gradients;
  }
};

__global__ void copyOne(const float *from, float *to) { *to = *from; }
struct Exchange {
  float *own;
  void hasAnObject(torch::Tensor x) { copyOne<<<1, 1>>>(own, x.data_ptr<float>()); }
  static void hasNoObject(torch::Tensor x) {
    copyOne<<<1, 1>>>(x.data_ptr<float>(), x.data_ptr<float>()); // expect
  }
};
