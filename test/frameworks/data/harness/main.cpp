// Runs one variant of one case, and prints the outcome for run_operators.py.

#include "verify.h"

#include <c10/cuda/CUDAGuard.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

/// run_operators.py writes this for each case.
bool verifyVariant(bool fixed);

namespace harness {

at::TensorOptions gpu(at::ScalarType type) {
  return at::TensorOptions().device(at::kCUDA, c10::cuda::current_device()).dtype(type);
}

at::TensorOptions otherGpu(at::ScalarType type) {
  const auto last = static_cast<c10::DeviceIndex>(c10::cuda::device_count() - 1);
  return at::TensorOptions().device(at::kCUDA, last).dtype(type);
}

void stall() {
  // A spinning kernel would also hold up the other cases that share the GPU.
  const auto nap = [](void *) { std::this_thread::sleep_for(std::chrono::milliseconds(400)); };
  C10_CUDA_CHECK(cudaLaunchHostFunc(c10::cuda::getCurrentCUDAStream(), nap, nullptr));
}

at::Tensor late(const at::Tensor &values) {
  at::Tensor copy = at::zeros_like(values);
  c10::cuda::device_synchronize();
  stall();
  return copy.copy_(values);
}

void dirtyCache(int64_t bytes) {
  std::vector<at::Tensor> blocks;
  for (int i = 0; i < 16; ++i)
    blocks.push_back(at::full({bytes}, 0x4b, gpu(at::kByte)));
}

bool same(const at::Tensor &got, const at::Tensor &wanted, double tolerance) {
  c10::cuda::device_synchronize();
  return got.sizes() == wanted.sizes() &&
         at::allclose(got.cpu().to(at::kDouble), wanted.cpu().to(at::kDouble), tolerance,
                      tolerance);
}

} // namespace harness

namespace {

/// Skips the destructors: after a fault they can crash, which would hide how it first showed.
[[noreturn]] void finish(const std::string &outcome) {
  std::printf("outcome: %s\n", outcome.substr(0, outcome.find('\n')).c_str());
  std::fflush(stdout);
  std::_Exit(0);
}

} // namespace

int main(int argc, char **argv) {
  const bool fixed = argc > 1 && std::string(argv[1]) == "fixed";
  try {
    at::globalContext().lazyInitDevice(at::kCUDA);
    at::manual_seed(1);
    c10::cuda::setCurrentCUDAStream(c10::cuda::getStreamFromPool());
    // The first round loads kernels, which waits for the device and so can hide a race.
    for (int round = 0; round < 3; ++round)
      if (!verifyVariant(fixed))
        finish("wrong result");
    c10::cuda::device_synchronize();
  } catch (const std::exception &error) {
    finish(std::string("exception: ") + error.what());
  }
  finish("verified");
}
