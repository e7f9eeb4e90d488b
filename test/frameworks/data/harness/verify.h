// What a case's verify() uses to expose a fault. The current stream is a side stream throughout.
#pragma once

#include <ATen/ATen.h>

namespace harness {

/// Options for a tensor on the current GPU.
at::TensorOptions gpu(at::ScalarType type = at::kFloat);

/// Options for a tensor on a GPU that is not the current one, if the machine has one.
at::TensorOptions otherGpu(at::ScalarType type = at::kFloat);

/// Holds the current stream up, so that work on any other stream overtakes it.
void stall();

/// A copy that holds zeros for now, and gets its values once the current stream has sat out a
/// stall.
at::Tensor late(const at::Tensor &values);

/// Fills the blocks that the caching allocator will give out next for this size with junk.
void dirtyCache(int64_t bytes);

/// Waits for the device, then compares shapes and values.
bool same(const at::Tensor &got, const at::Tensor &wanted, double tolerance = 1e-4);

} // namespace harness
