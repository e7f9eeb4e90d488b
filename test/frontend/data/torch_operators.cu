// Correct operators, in the many ways that extensions write them. This must parse with PyTorch's
// headers and with the stand-ins.
#include <ATen/AccumulateType.h>
#include <ATen/Dispatch_v2.h>
#include <ATen/OpMathType.h>
#include <ATen/cuda/Atomic.cuh>
#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/CUDAEvent.h>
#include <ATen/cuda/CUDAGeneratorImpl.h>
#include <ATen/cuda/CUDAGraphsUtils.cuh>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/all.h>
#include <torch/library.h>

static_assert(sizeof(at::Tensor) == 8 && std::is_base_of_v<at::TensorBase, at::Tensor>);
static_assert(!std::is_trivially_copyable_v<at::Tensor>);
static_assert(sizeof(c10::Device) == 2 && std::is_trivially_copyable_v<c10::Device>);
static_assert(sizeof(caffe2::TypeMeta) == 2 && std::is_trivially_copyable_v<caffe2::TypeMeta>);
static_assert(sizeof(at::TensorOptions) == 8 && std::is_trivially_copyable_v<at::TensorOptions>);
static_assert(sizeof(at::Half) == 2 && sizeof(at::BFloat16) == 2);
static_assert(sizeof(at::TensorAccessor<float, 2>) == 24);
static_assert(sizeof(at::PackedTensorAccessor32<float, 2>) == 24);
static_assert(!std::is_trivially_destructible_v<c10::cuda::OptionalCUDAGuard>);
static_assert(std::is_same_v<at::acc_type<at::Half, true>, float>);
static_assert(std::is_same_v<at::acc_type<float, false>, double>);
static_assert(std::is_same_v<at::acc_type<int, true>, int64_t>);
static_assert(std::is_same_v<at::opmath_type<at::BFloat16>, float>);
static_assert(std::numeric_limits<at::Half>::max().x == 0x7BFF);
static_assert(std::numeric_limits<at::BFloat16>::lowest().x == 0xFF7F);

constexpr int64_t shape[] = {2, 3, 4};
static_assert(at::IntArrayRef(shape).size() == 3 && at::IntArrayRef(shape)[1] == 3);
static_assert(at::IntArrayRef(shape).slice(1).back() == 4);
constexpr int sumOf(int first, int last) {
  int sum = 0;
  for (const int value : c10::irange(first, last))
    sum += value;
  return sum;
}
static_assert(sumOf(2, 5) == 9 && sumOf(5, 2) == 0);

template <class T>
__global__ void scale(const T *in, T *out, at::opmath_type<T> factor, int64_t count) {
  const int64_t i = blockIdx.x * int64_t(blockDim.x) + threadIdx.x;
  if (i < count)
    gpuAtomicAdd(out + i, static_cast<T>(in[i] * factor + 1));
}

template <class T>
__global__ void diagonal(torch::PackedTensorAccessor32<T, 2, torch::RestrictPtrTraits> matrix) {
  if (threadIdx.x < matrix.size(0))
    matrix[threadIdx.x][threadIdx.x] = T(1);
}

at::Tensor scaled(const at::Tensor &given, const std::optional<at::Tensor> &bias, double factor) {
  TORCH_CHECK(given.is_cuda() && given.dim() == 2, "bad shape ", given.sizes())
  TORCH_CHECK(given.dtype() != torch::kInt32 && given.device().type() == at::kCUDA);
  TORCH_CHECK_EQ(given.size(0), given.size(1)) << "not square";
  const at::cuda::OptionalCUDAGuard guard(device_of(given));
  const at::Tensor in = given.contiguous();
  at::Tensor out = torch::zeros({in.size(0), in.size(1)}, in.options().requires_grad(false));
  const at::TensorArg inArg{in, "in", 1}, outArg{out, "out", 2};
  at::checkAllSameGPU("scaled", {inArg, outArg});
  at::checkContiguous("scaled", inArg);
  const cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  AT_DISPATCH_FLOATING_TYPES_AND2(at::kHalf, at::kBFloat16, in.scalar_type(), "scaled", [&] {
    scale<scalar_t><<<(in.numel() + 255) / 256, 256, 0, stream>>>(
        in.const_data_ptr<scalar_t>(), out.data_ptr<scalar_t>(), factor, in.numel());
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  });
  AT_DISPATCH_V2(in.scalar_type(), "diagonal", AT_WRAP([&] {
                   diagonal<scalar_t><<<1, 32, 0, stream>>>(
                       out.packed_accessor32<scalar_t, 2, torch::RestrictPtrTraits>());
                 }),
                 AT_EXPAND(AT_FLOATING_TYPES), at::kHalf);
  AT_CUDA_CHECK(cudaGetLastError());
  return bias.has_value() ? out + *bias : out;
}

size_t widthOf(at::ScalarType type) {
  return AT_DISPATCH_SWITCH(type, "width", AT_DISPATCH_CASE_INTEGRAL_TYPES([&] {
                              return sizeof(scalar_t);
                            }) AT_DISPATCH_CASE(at::kHalf, [&] { return sizeof(scalar_t); })) +
         AT_DISPATCH_INDEX_TYPES(type, "index", [&] { return sizeof(index_t); });
}

float onTheHost(std::vector<float> &values) {
  using namespace torch::indexing;
  auto t = torch::from_blob(values.data(), {int64_t(values.size())}, torch::kFloat).clone();
  t = (2 * t.view({-1, 2}) - t.mean()).abs().clamp_min(1e-6).to(torch::kCUDA).cpu();
  t.index_put_({Slice(None, 2), 0}, 1.5);
  t[0][1] = 3;
  const auto [sorted, order] = t.index({"...", 0}).sort(0, true);
  const auto joined = torch::cat({sorted, torch::arange(3), torch::tensor({1.f, 2.f})}, 0);
  const auto options = torch::dtype(torch::kInt64).device(torch::kCUDA, 0);
  const auto counts = torch::full({2}, 7, options) + at::empty({2}, at::device(at::kCUDA)).zero_();
  TORCH_CHECK(t.sizes() == at::IntArrayRef({2, 2}) && counts.sum({0}).item<int64_t>() > 0);
  const auto rows = t.accessor<float, 2>();
  at::Half half = rows[0][0];
  half += half * 2.f;
  at::parallel_for(0, 2, 1, [&](int64_t first, int64_t last) { values[first] = last; });
  return half + torch::matmul(t, t.t()).sum().item().toFloat() + joined.numel();
}

void services(std::optional<at::Generator> given) {
  auto *generator = at::get_generator_or_default<at::CUDAGeneratorImpl>(
      given, at::cuda::detail::getDefaultCUDAGenerator());
  const std::lock_guard<std::mutex> lock(generator->mutex_);
  const at::PhiloxCudaState state = generator->philox_cuda_state(4);
  const c10::cuda::CUDAStream side = c10::cuda::getStreamFromPool();
  at::cuda::CUDAEvent ready;
  ready.record();
  ready.block(side);
  const c10::cuda::CUDAStreamGuard onSide(side);
  const at::DataPtr scratch = c10::cuda::CUDACachingAllocator::get()->allocate(64);
  C10_CUDA_CHECK(cudaMemsetAsync(scratch.get(), 0, 64, side));
  TORCH_CUDABLAS_CHECK(cublasSetStream(at::cuda::getCurrentCUDABlasHandle(), side.stream()));
  if (at::cuda::getCurrentDeviceProperties()->major < 7)
    AT_ERROR("too old for ", state.captured_);
}

struct Scaled : torch::autograd::Function<Scaled> {
  static at::Tensor forward(torch::autograd::AutogradContext *context, at::Tensor x, double by) {
    context->save_for_backward({x});
    context->saved_data["by"] = by;
    static const auto op = c10::Dispatcher::singleton()
                               .findSchemaOrThrow("ours::scaled", "")
                               .typed<decltype(scaled)>();
    return op.call(x, c10::nullopt, by);
  }
  static torch::autograd::variable_list backward(torch::autograd::AutogradContext *context,
                                                 torch::autograd::variable_list gradients) {
    return {gradients[0] * context->saved_data["by"].toDouble(), at::Tensor()};
  }
};

struct Counter : torch::CustomClassHolder {
  explicit Counter(int64_t start) : count(start) {}
  int64_t next() { return ++count; }
  int64_t count;
};

TORCH_LIBRARY(ours, m) {
  m.def("scaled(Tensor x, Tensor? bias, float factor) -> Tensor");
  m.def("traced", [](at::Tensor x) { return Scaled::apply(x, 2.0); });
  m.class_<Counter>("Counter").def(torch::init<int64_t>()).def("next", &Counter::next);
}
TORCH_LIBRARY_IMPL(ours, CUDA, m) {
  m.impl("scaled", TORCH_FN(scaled));
}
