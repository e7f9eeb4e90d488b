// An operator that uses only PyTorch's stable ABI.
#include <torch/csrc/inductor/aoti_torch/c/shim.h>
#include <torch/csrc/stable/accelerator.h>
#include <torch/csrc/stable/library.h>
#include <torch/csrc/stable/ops.h>
#include <torch/headeronly/core/ScalarType.h>

torch::stable::Tensor cleared(const torch::stable::Tensor &like) {
  STD_TORCH_CHECK(like.is_cuda() && like.scalar_type() == torch::headeronly::ScalarType::Float);
  const torch::stable::accelerator::DeviceGuard guard(like.get_device_index());
  torch::stable::Tensor out = torch::stable::new_empty(like, {like.numel()});
  void *stream = nullptr;
  TORCH_ERROR_CODE_CHECK(aoti_torch_get_current_cuda_stream(like.get_device_index(), &stream));
  cudaMemsetAsync(out.mutable_data_ptr<float>(), 0, out.numel() * sizeof(float),
                  static_cast<cudaStream_t>(stream));
  return out;
}

STABLE_TORCH_LIBRARY(steady, m) {
  m.def("cleared(Tensor like) -> Tensor");
}
STABLE_TORCH_LIBRARY_IMPL(steady, CUDA, m) {
  m.impl("cleared", TORCH_BOX(&cleared));
}
