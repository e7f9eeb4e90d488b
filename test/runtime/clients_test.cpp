#include "test/runtime/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {
namespace {

void checkClient(const std::string &package, const std::string &script) {
  requireGpu();
  const ScratchFolder folder;
  folder.write("client.py", script);
  const Outcome native = runProgram({"python3", "client.py"}, folder.path());
  if (native.status == 127 || native.err.find("No module named '" + package) != std::string::npos)
    SKIP("needs Python with " << package);
  const Outcome checked =
      runCutidy(folder, {"run", "--verify-reductions", "--", "python3", "client.py"});
  CAPTURE(native, checked);
  REQUIRE(native.status == 0);
  CHECK(checked.status == 0);
  CHECK(checked.out == native.out);
  CHECK_THAT(checked.err, Catch::Matchers::ContainsSubstring("cutidy: 0 findings in "));
}

TEST_CASE("run: PyTorch trains as it does alone, on a GPU", "[gpu]") {
  checkClient("torch", R"(
import torch
from torch import nn

torch.manual_seed(1)
torch.backends.cudnn.deterministic = True
model = nn.Sequential(nn.Conv2d(3, 8, 3), nn.BatchNorm2d(8), nn.ReLU(), nn.Flatten(),
                      nn.Linear(8 * 14 * 14, 10)).cuda()
optimiser = torch.optim.Adam(model.parameters())
data = torch.utils.data.TensorDataset(torch.randn(256, 3, 16, 16), torch.randint(10, (256,)))
for images, labels in torch.utils.data.DataLoader(data, 32, num_workers=2, pin_memory=True):
    optimiser.zero_grad()
    loss = nn.functional.cross_entropy(model(images.cuda(non_blocking=True)), labels.cuda())
    loss.backward()
    optimiser.step()
    print(f"{loss.item():.4f}")
    torch.cuda.empty_cache()

x = torch.randn(512, 512, device="cuda")
with torch.cuda.stream(torch.cuda.Stream()):
    torch.cuda.synchronize()
    print(f"{torch.dot(x[0], x[1]).item():.3f} {torch.fft.rfft(x).abs().max().item():.2f}")
    print(f"{(x.half() @ x.half()).float().std().item():.2f} {x.sort().values[3, 3].item():.4f}")
graph = torch.cuda.CUDAGraph()
with torch.cuda.graph(graph):
    y = (x * 2).cumsum(1)
graph.replay()
print(f"{y[7, 7].item():.4f}")
try:
    torch.empty(1 << 42, device="cuda")
except torch.OutOfMemoryError:
    print("out of memory")
)");
}

TEST_CASE("run: CuPy computes as it does alone, on a GPU", "[gpu]") {
  checkClient("cupy", R"(
import cupy as cp
import numpy as np

x = cp.asarray(np.random.default_rng(1).standard_normal((300, 300)))
print(f"{float(x.sum()):.6f} {float(cp.linalg.norm(x @ x)):.4f} {float(x[0] @ x[1]):.6f}")
print(f"{float(abs(cp.fft.fft2(x)).max()):.4f} {float(cp.linalg.solve(x, x[0])[0]):.4f}")
print(cp.sort(x, axis=None)[:2].get(), int(cp.cumsum(cp.arange(1000))[-1]))
double = cp.RawKernel('extern "C" __global__ void f(double *v) { v[threadIdx.x] *= 2; }', "f")
with cp.cuda.Stream(non_blocking=True) as stream:
    cp.cuda.Device().synchronize()
    double((1,), (64,), (x,))
    print(x[0, :2].get(stream=stream))
for size in range(1, 40):
    kept = cp.ones(size * 1000)
    cp.get_default_memory_pool().free_all_blocks()
cp.cuda.set_allocator(cp.cuda.malloc_async)
print(float((cp.ones(1000) * 3).sum()), float(kept.sum()))
)");
}

} // namespace
} // namespace cutidy::test
