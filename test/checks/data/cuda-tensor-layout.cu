#include <torch/extension.h>

__global__ void copy(float *to, const float *from) { to[threadIdx.x] = from[threadIdx.x]; }
__global__ void add(float *to, const float *a, const float *b) {
  to[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
}
__global__ void gather(float *to, const float *from, long stride) {
  to[threadIdx.x] = from[threadIdx.x * stride];
}

void transposed(float *to, torch::Tensor x) {
  torch::Tensor view = x.t();
  copy<<<1, 32>>>(to, view.data_ptr<float>()); // expect
}

void transposedAndCopied(float *to, torch::Tensor x) {
  torch::Tensor dense = x.t().contiguous();
  copy<<<1, 32>>>(to, dense.data_ptr<float>());
}

void column(float *to, torch::Tensor x) {
  torch::Tensor view = x.select(1, 0);
  copy<<<1, 32>>>(to, view.data_ptr<float>()); // expect
}

void row(float *to, torch::Tensor x) {
  torch::Tensor view = x.select(0, 1);
  copy<<<1, 32>>>(to, view.data_ptr<float>());
}

void columnWithItsStride(float *to, torch::Tensor x) {
  torch::Tensor view = x.select(1, 0);
  gather<<<1, 32>>>(to, view.data_ptr<float>(), x.stride(0));
}

void discarded(float *to, torch::Tensor x) {
  x.contiguous();
  copy<<<1, 32>>>(to, x.data_ptr<float>()); // expect
}

void copiedIfNeeded(float *to, torch::Tensor x) {
  if (!x.is_contiguous())
    x = x.contiguous();
  copy<<<1, 32>>>(to, x.data_ptr<float>());
}

void likeTheOriginal(torch::Tensor x) {
  torch::Tensor dense = x.contiguous();
  torch::Tensor out = torch::empty_like(x);
  copy<<<1, 32>>>(out.data_ptr<float>(), dense.data_ptr<float>()); // expect
}

void likeTheCopy(torch::Tensor x) {
  torch::Tensor dense = x.contiguous();
  torch::Tensor out = torch::empty_like(dense);
  copy<<<1, 32>>>(out.data_ptr<float>(), dense.data_ptr<float>());
}

void oneUnchecked(torch::Tensor out, torch::Tensor a, torch::Tensor b) {
  TORCH_CHECK(a.is_contiguous());
  add<<<1, 32>>>(out.data_ptr<float>(), a.data_ptr<float>(), b.data_ptr<float>()); // expect
}

void bothChecked(torch::Tensor out, torch::Tensor a, torch::Tensor b) {
  TORCH_CHECK(a.is_contiguous() && b.is_contiguous());
  add<<<1, 32>>>(out.data_ptr<float>(), a.data_ptr<float>(), b.data_ptr<float>());
}

void noneChecked(torch::Tensor out, torch::Tensor a, torch::Tensor b) {
  add<<<1, 32>>>(out.data_ptr<float>(), a.data_ptr<float>(), b.data_ptr<float>());
}

__global__ void scale(float *to, const float *from, const float *factor) {
  to[threadIdx.x] = from[threadIdx.x] * *factor;
}

void scalarUnchecked(torch::Tensor out, torch::Tensor a, torch::Tensor factor) {
  TORCH_CHECK(a.is_contiguous());
  scale<<<1, 32>>>(out.data_ptr<float>(), a.data_ptr<float>(), factor.data_ptr<float>());
}

void checkedByColumns(torch::Tensor out, torch::Tensor a, torch::Tensor b) {
  TORCH_CHECK(a.is_contiguous() && b.t().is_contiguous());
  add<<<1, 32>>>(out.data_ptr<float>(), a.data_ptr<float>(), b.data_ptr<float>());
}
