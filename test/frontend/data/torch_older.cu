// An operator that was written for PyTorch 1.0.
#include <ATen/ATen.h>
#include <THC/THC.h>
#include <THC/THCAtomics.cuh>
#include <THC/THCDeviceUtils.cuh>

template <class T>
__global__ void total(const T *values, T *sum, long count) {
  const long i = blockIdx.x * long(blockDim.x) + threadIdx.x;
  if (i < count)
    atomicAdd(sum, values[i]);
}

at::Tensor sum(const at::Tensor &given) {
  AT_ASSERTM(given.type().is_cuda(), "not on a GPU");
  AT_CHECK(given.type().scalarType() != at::kByte, "bytes");
  const at::DeviceGuard guard(given.device());
  THCState *state = at::globalContext().lazyInitCUDA();
  const at::Tensor values = given.contiguous();
  at::Tensor result = at::zeros({1}, values.type());
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(
      values.type(), "sum", ([&] {
        total<<<THCCeilDiv(values.numel(), 512L), 512, 0, THCState_getCurrentStream(state)>>>(
            values.data<scalar_t>(), result.data<scalar_t>(), values.numel());
      }));
  THCudaCheck(cudaGetLastError());
  return result;
}
