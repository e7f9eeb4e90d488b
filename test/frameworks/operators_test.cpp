// PyTorch's operators, TensorRT's plug-ins and OpenCV's images.

#include "contracts/table.h"
#include "test/support/declarations.h"
#include "test/support/marked_source.h"
#include "test/support/process.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <filesystem>

namespace cutidy::test {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::ContainsSubstring;
using Lines = std::vector<std::string>;

const std::string torchHeaders = CUTIDY_SOURCE_DIR "/.deps/torch/include";

/// Copies the operators into the folder. Returns the findings that each one's marks accept.
std::map<std::string, Lines> layOut(const std::string &kind, const ScratchFolder &folder) {
  std::map<std::string, Lines> accepted;
  const std::string data = "test/frameworks/data/" + kind + "/";
  for (const fs::path &file : fs::directory_iterator(CUTIDY_SOURCE_DIR "/" + data)) {
    const std::string name = file.filename();
    const std::string source = readSourceFile(data + name);
    folder.write(name, source);
    Lines &own = accepted[name];
    int number = 0;
    for (const llvm::StringRef line : llvm::split(source, '\n')) {
      ++number;
      for (const llvm::StringRef check : llvm::split(line.split("// expect: ").second, '|'))
        if (!check.empty())
          own.push_back(name + ":" + std::to_string(number) + " " + check.str());
    }
  }
  return accepted;
}

/// Makes `environment` a virtual one, which has PyTorch's real headers or none.
Lines activate(const ScratchFolder &environment, bool hasTorch) {
  environment.write("pyvenv.cfg", "");
  if (hasTorch) {
    if (!fs::exists(torchHeaders))
      SKIP(torchHeaders << " is missing; `scripts/setup tests` installs it");
    environment.write("lib/python3.12/site-packages/torch/version.py", "");
    fs::create_directory_symlink(torchHeaders,
                                 environment.path("lib/python3.12/site-packages/torch/include"));
  }
  return {"VIRTUAL_ENV=" + environment.path()};
}

const std::string kernel = "__global__ void fill(float *p) { p[threadIdx.x] = 1; }\n";
const std::string unguarded = "#include <ATen/ATen.h>\n" + kernel +
                              "void run(at::Tensor x, cudaStream_t stream) {\n"
                              "  fill<<<1, 32, 0, stream>>>(x.data_ptr<float>());\n"
                              "}\n";

} // namespace

TEST_CASE("faulty operators are found and their twins are quiet, with PyTorch and without") {
  const bool hasTorch = GENERATE(false, true);
  const ScratchFolder environment;
  const Lines variables = activate(environment, hasTorch);
  const ScratchFolder folder;
  const std::map<std::string, Lines> accepted = layOut("operators", folder);

  const Outcome faulty = runCutidy(folder, {"--strict"}, variables);
  INFO(faulty);
  CHECK(faulty.status == 1);
  CHECK_THAT(faulty.err, ContainsSubstring(hasTorch ? "PyTorch's headers from" : "no PyTorch"));
  std::set<std::string> found;
  for (const std::string &finding : findingsIn(faulty.out)) {
    const std::string file = llvm::StringRef(finding).split(':').first.str();
    CHECK(llvm::is_contained(accepted.at(file), finding));
    found.insert(file);
  }
  CHECK(found.size() == accepted.size());

  const ScratchFolder right;
  layOut("operators", right);
  layOut("correct", right);
  const Outcome fixed = runCutidy(right, {"--strict", "--", "-DFIXED"}, variables);
  INFO(fixed);
  CHECK(fixed.status == 0);
}

TEST_CASE("PyTorch's own headers serve without a CUDA toolkit") {
  const ScratchFolder environment;
  const ScratchFolder folder;
  folder.write("a.cu", "#include <ATen/cuda/CUDAContext.h>\n" + unguarded);
  const Outcome outcome =
      runCutidy(folder, {"--strict", "--cuda-path=none"}, activate(environment, true));
  INFO(outcome);
  CHECK(outcome.status == 1);
  CHECK(findingsIn(outcome.out) == Lines{"a.cu:5 cuda-device-guard"});
}

TEST_CASE("frameworks' memory is checked like any other") {
  const std::string name = GENERATE("tensors.cu", "tensorrt.cu", "opencv.cu");
  checkMarkedFindings("test/frameworks/data/" + name);
}

TEST_CASE("the fixes give an operator its stream and its guard, in the file's own layout") {
  const std::string end = GENERATE("\n", "\r\n");
  const auto text = [&](const std::string &source) {
    return llvm::join(llvm::split(source, '\n'), end);
  };
  const std::string generic = "template <class T> __global__ void fill(T *p) { *p = 1; }\n";
  const ScratchFolder environment;
  const ScratchFolder folder;
  folder.write("a.cu", text("#include <ATen/ATen.h>\n#define THREADS 32\n" + generic +
                            "void run(const at::Tensor &x) { // in place\n"
                            "\tcudaMemset(x.data_ptr(), 0, x.nbytes());\n"
                            "\tAT_DISPATCH_FLOATING_TYPES(x.scalar_type(), \"run\", [&] {\n"
                            "\t\tfill<<<1, THREADS>>>(x.data_ptr<scalar_t>());\n"
                            "\t});\n"
                            "}\n"));
  CHECK(runCutidy(folder, {"--fix"}, activate(environment, false)).status == 0);
  CHECK(folder.read("a.cu") ==
        text("#include <c10/cuda/CUDAStream.h>\n#include <ATen/ATen.h>\n#define THREADS 32\n" +
             generic +
             "void run(const at::Tensor &x) { // in place\n"
             "\tconst c10::OptionalDeviceGuard device_guard(at::device_of(x));\n"
             "\tcudaMemsetAsync(x.data_ptr(), 0, x.nbytes(), c10::cuda::getCurrentCUDAStream());\n"
             "\tAT_DISPATCH_FLOATING_TYPES(x.scalar_type(), \"run\", [&] {\n"
             "\t\tfill<<<1, THREADS, 0, "
             "c10::cuda::getCurrentCUDAStream()>>>(x.data_ptr<scalar_t>());\n"
             "\t});\n"
             "}\n"));
}

TEST_CASE("a launch keeps its stream if other work would stay behind on it") {
  const std::string rest =
      GENERATE("", "  float sum;\n  cudaMemcpy(&sum, x.data_ptr(), 4, cudaMemcpyDeviceToHost);\n",
               "  cudaStreamSynchronize(0);\n",
               "  cudaStream_t own;\n  cudaStreamCreate(&own);\n"
               "  fill<<<1, 32, 0, own>>>(x.data_ptr<float>());\n");
  const ScratchFolder folder;
  folder.write("a.cu", "#include <ATen/ATen.h>\n" + kernel +
                           "void run(at::Tensor x) {\n  fill<<<1, 32>>>(x.data_ptr<float>());\n" +
                           rest + "}\n");
  const Outcome outcome = runCutidy(folder, {"--checks=-*,cuda-default-stream"});
  INFO(outcome);
  CHECK(findingsIn(outcome.out) == Lines{"a.cu:4 cuda-default-stream"});
  CHECK(llvm::StringRef(outcome.err).contains("--fix can correct 1") == rest.empty());
}

TEST_CASE("a program of its own needs the current stream only if it can change that") {
  const auto [rest, isReported] = GENERATE(table<std::string, bool>(
      {{"", true},
       {"int main() { reset(torch::zeros({32}, torch::kCUDA)); }", false},
       {"int main() { c10::cuda::CUDAStreamGuard on(c10::cuda::getStreamFromPool());\n"
        "  reset(torch::zeros({32}, torch::kCUDA)); }",
        true}}));
  const ScratchFolder folder;
  folder.write("a.cu", "#include <c10/cuda/CUDAGuard.h>\n#include <torch/torch.h>\n"
                       "__global__ void clear(float *p) { p[threadIdx.x] = 0; }\n"
                       "void reset(torch::Tensor x) { clear<<<1, 32>>>(x.data_ptr<float>()); }\n" +
                           rest);
  const Outcome outcome = runCutidy(folder, {"--strict", "--checks=-*,cuda-default-stream"});
  INFO(rest << outcome);
  CHECK(outcome.status == (isReported ? 1 : 0));
}

TEST_CASE("a package whose Python selects a tensor's device needs no guards") {
  const auto [file, code, isGuarded] = GENERATE(table<std::string, std::string, bool>(
      {{"ops/wrap.py", "with torch.cuda.device(x.device):", true},
       {"ops/wrap.py", "torch.cuda.set_device(x.device)", true},
       {"ops/wrap.py", "with torch.cuda.device(where):", true},
       {"ops/wrap.py", "with torch.accelerator.device_index(x.device.index):", true},
       {"ops/wrap.py", "with torch.cuda.device(0):", false},
       {"train.py", "import lightning as L\nif __name__ == '__main__': pass", true},
       {"train.py", "import lightning_utilities\nif __name__ == '__main__': pass", false},
       {"ops/wrap.py", "torch.cuda.set_device(rank)", false},
       {"train.py", "if __name__ == '__main__': torch.cuda.set_device(args.gpu)", true},
       {"train.py", "if __name__ == '__main__': net = torch.nn.DataParallel(net)", true},
       {"ops/wrap.py", "net = torch.nn.DataParallel(net)", false},
       {"ops/wrap.py", "# with torch.cuda.device(x.device):", false},
       {"examples/wrap.py", "with torch.cuda.device(x.device):", false},
       {"examples/wrap.py", "with torch.cuda.device(x.device): pass\ndef backward(ctx):", true},
       {"tests/wrap.py", "with torch.cuda.device(x.device):", false}}));
  const ScratchFolder folder;
  folder.write("pyproject.toml", "");
  folder.write("csrc/a.cu", unguarded);
  folder.write(file, "import torch\n" + code + "\n");
  const Outcome outcome = runCutidy(folder, {});
  INFO(code << outcome);
  CHECK(outcome.status == (isGuarded ? 0 : 1));
  CHECK(llvm::StringRef(outcome.err).contains(file + ":2") == isGuarded);
}

TEST_CASE("a script above the package speaks for it, and one beside it does not") {
  const std::string script = GENERATE("train.py", "other/train.py");
  const ScratchFolder folder;
  folder.write(".git/HEAD", "");
  folder.write("ops/setup.py", "");
  folder.write("ops/wrap.py", "import torch\n");
  folder.write("ops/a.cu", unguarded);
  folder.write(script, "import torch\nif __name__ == '__main__': torch.cuda.set_device(1)\n");
  CHECK(runCutidy(folder, {}).status == (script == "train.py" ? 0 : 1));
}

TEST_CASE("an operator is not blamed for what its Python sees to") {
  const auto [wrapper, expected] = GENERATE(table<std::string, Lines>(
      {{"def call(x, y):\n  ops.run(x, y)\n",
        {"a.cu:5 cuda-device-guard", "a.cu:5 cuda-tensor-layout"}},
       {"def call(x, y):\n  ops.run(x, y.contiguous())\n", {"a.cu:5 cuda-device-guard"}},
       {"def call(x, y):\n  torch.cuda.set_device(device)\n  ops.run(x, y)\n",
        {"a.cu:5 cuda-tensor-layout"}},
       {"def call(x):\n  x = x.float().cuda()\n  ops.run(x, x)\n", {"a.cu:5 cuda-tensor-layout"}},
       {"def call(x):\n  y = torch.zeros(3).cuda()\n  ops.run(x, y)\n",
        {"a.cu:5 cuda-device-guard", "a.cu:5 cuda-tensor-layout"}},
       {"class F:\n  def backward(ctx, x):\n    ops.run(x, x)\n", {"a.cu:5 cuda-tensor-layout"}},
       {"class F:\n  def backward(saved, x):\n    ops.run(x, x)\n", {"a.cu:5 cuda-tensor-layout"}},
       {"def wrap(x):\n  ops.run(x, x)\nclass F:\n  def backward(ctx, x):\n    wrap(x)\n",
        {"a.cu:5 cuda-tensor-layout"}},
       {"run = ops.run\nclass F:\n  def backward(ctx, x):\n    run(x, x)\n",
        {"a.cu:5 cuda-tensor-layout"}},
       {"def wrap(x):\n  ops.run(x, x)\nclass F:\n  def backward(ctx, x):\n    other(x)\n",
        {"a.cu:5 cuda-device-guard", "a.cu:5 cuda-tensor-layout"}},
       {"class F:\n  def backward(ctx, x):\n    ops.run(x, x)\n  def forward(ctx, x):\n"
        "    ops.run(x, x)\n",
        {"a.cu:5 cuda-device-guard", "a.cu:5 cuda-tensor-layout"}}}));
  const ScratchFolder folder;
  folder.write("wrap.py", wrapper);
  folder.write("a.cu", "#include <torch/extension.h>\n"
                       "__global__ void add(float *a, float *b, float *c) { *c = a[1] + b[1]; }\n"
                       "void go(at::Tensor x, at::Tensor y, float *c, cudaStream_t stream) {\n"
                       "  TORCH_CHECK(x.is_contiguous());\n"
                       "  add<<<1, 1, 0, stream>>>(x.data_ptr<float>(), y.data_ptr<float>(), c);\n"
                       "}\n"
                       "PYBIND11_MODULE(ops, m) { m.def(\"run\", &go); }\n");
  INFO(wrapper);
  CHECK(findingsIn(runCutidy(folder, {}).out) == expected);
}

TEST_CASE("a tensor that is made dense for a wrapper in another file is dense in its operator") {
  const auto [argument, status] =
      GENERATE(table<std::string, int>({{"y.contiguous()", 0}, {"y", 1}}));
  const ScratchFolder folder;
  folder.write("native.py", "def wrap(x, y):\n  ops.run(x, y)\n");
  folder.write("layer.py", "def call(x, y):\n  wrap(x, " + argument + ")\n");
  folder.write("a.cu", "#include <torch/extension.h>\n"
                       "__global__ void add(float *a, float *b, float *c) { *c = a[1] + b[1]; }\n"
                       "void run(at::Tensor x, at::Tensor y, float *c) {\n"
                       "  TORCH_CHECK(x.is_contiguous());\n"
                       "  add<<<1, 1>>>(x.data_ptr<float>(), y.data_ptr<float>(), c);\n"
                       "}\n");
  CHECK(runCutidy(folder, {"--checks=-*,cuda-tensor-layout"}).status == status);
}

TEST_CASE("an operator of the stable interface is told of that interface's guard") {
  const std::string guard =
      "const torch::stable::accelerator::DeviceGuard device_guard(x.get_device_index());";
  const bool isGuarded = GENERATE(false, true);
  const ScratchFolder folder;
  folder.write("a.cu", "#include <torch/csrc/stable/accelerator.h>\n"
                       "#include <torch/csrc/stable/tensor.h>\n"
                       "__global__ void fill(float *p) { *p = 1; }\n"
                       "void run(const torch::stable::Tensor &x, cudaStream_t stream) {\n" +
                           (isGuarded ? guard : "") +
                           "\n  fill<<<1, 1, 0, stream>>>((float *)x.data_ptr());\n}\n");
  const Outcome outcome = runCutidy(folder, {"--strict"});
  CHECK(outcome.status == (isGuarded ? 0 : 1));
  CHECK(llvm::StringRef(outcome.out).contains(guard) != isGuarded);
}

TEST_CASE("an operator that is bound through a lambda has that binding's name") {
  const auto [method, status] =
      GENERATE(table<std::string, int>({{"backward", 0}, {"forward", 1}}));
  const ScratchFolder folder;
  folder.write("wrap.py", "class F:\n  def " + method + "(ctx, x):\n    ops.run(x)\n");
  folder.write("a.cu",
               "#include <torch/extension.h>\n"
               "__global__ void fill(float *p) { *p = 1; }\n"
               "static void go(at::Tensor x) { fill<<<1, 1>>>(x.data_ptr<float>()); }\n"
               "PYBIND11_MODULE(ops, m) { m.def(\"run\", [](at::Tensor x) { go(x); }); }\n");
  CHECK(runCutidy(folder, {"--checks=-*,cuda-device-guard"}).status == status);
}

TEST_CASE("a launch is not moved away from other work that may be on the default stream") {
  const auto [other, isFixed] = GENERATE(table<std::string, bool>(
      {{"", true},
       {"cublasSscal(handle, 1, scale, x.data_ptr<float>(), 1);", false},
       {"void more(float *); more(x.data_ptr<float>());", false},
       {"void count(int); count(1);", true},
       {"cudaEventRecord(done, 0);", false},
       {"void inner(float *); inner(scale); } void inner(float *p) {", true},
       {"void inner(float *); inner(scale); }\n"
        "void inner(float *p) { void more(float *); more(p);",
        false},
       {"#ifdef _WIN32\nfill<<<1, 1>>>(scale);\n#endif\n", false},
       {"#ifdef _WIN32\nmore(scale);\n#endif\n", false},
       {"#ifdef _WIN32\nputs(\"done\");\n#endif\n", true},
       {"#ifndef _WIN32\nprintf(\"%p\", scale);\n#endif\n", true},
       {"#if 0\nfill<<<1, 1>>>(scale);\n#endif\n", true}}));
  const ScratchFolder folder;
  folder.write("a.cu", "#include <cublas_v2.h>\n#include <torch/extension.h>\n"
                       "__global__ void fill(float *p) { *p = 1; }\n"
                       "void go(at::Tensor x, cublasHandle_t handle, float *scale,\n"
                       "        cudaEvent_t done) {\n"
                       "  fill<<<1, 1>>>(x.data_ptr<float>());\n" +
                           other + "}\n");
  const Outcome outcome = runCutidy(folder, {"--checks=-*,cuda-default-stream"});
  INFO(other << outcome);
  CHECK(findingsIn(outcome.out) == Lines{"a.cu:6 cuda-default-stream"});
  CHECK(llvm::StringRef(outcome.out).contains("fix |") == isFixed);
}

TEST_CASE("a launch is not moved away from another function's work on a global buffer") {
  const auto [other, isFixed] = GENERATE(table<std::string, bool>(
      {{"", true},
       {"bool isReady() { return total != nullptr; }", true},
       {"void get(float *to) { cudaMemcpy(to, total, 4, cudaMemcpyDeviceToHost); }", false}}));
  const ScratchFolder folder;
  folder.write("a.cu", "#include <ATen/ATen.h>\nfloat *total;\n"
                       "__global__ void add(float *p, float *sum) { *sum += *p; }\n"
                       "void go(at::Tensor x) { add<<<1, 1>>>(x.data_ptr<float>(), total); }\n" +
                           other);
  const Outcome outcome = runCutidy(folder, {"--checks=-*,cuda-default-stream"});
  INFO(other << outcome);
  CHECK(findingsIn(outcome.out) == Lines{"a.cu:4 cuda-default-stream"});
  CHECK(llvm::StringRef(outcome.out).contains("fix |") == isFixed);
}

TEST_CASE("a fix does not call PyTorch from code that is also compiled for the device") {
  const std::string specifiers = GENERATE("", "__host__ __device__ ");
  const ScratchFolder folder;
  folder.write("a.cu", "#include <ATen/ATen.h>\n" + kernel + specifiers +
                           "void launch(float *p) { fill<<<1, 32>>>(p); }\n"
                           "void go(at::Tensor x) { launch(x.data_ptr<float>()); }\n");
  const Outcome outcome = runCutidy(folder, {"--checks=-*,cuda-default-stream"});
  INFO(outcome);
  CHECK(findingsIn(outcome.out).size() == 1);
  CHECK(llvm::StringRef(outcome.out).contains("fix |") == specifiers.empty());
}

TEST_CASE("an operator that first waits for the current stream may use the default one") {
  const std::string wait =
      GENERATE("", "c10::cuda::stream_synchronize(c10::cuda::getCurrentCUDAStream());");
  const ScratchFolder folder;
  folder.write("a.cu", "#include <ATen/cuda/CUDAContext.h>\n" + kernel + "void go(at::Tensor x) {" +
                           wait +
                           "fill<<<1, 32>>>(x.data_ptr<float>()); cudaDeviceSynchronize(); }\n");
  const Outcome outcome = runCutidy(folder, {"--strict", "--checks=-*,cuda-default-stream"});
  INFO(outcome);
  CHECK(outcome.status == (wait.empty() ? 1 : 0));
}

TEST_CASE("a launch is not moved away from CUB's work with a workspace from the caller") {
  const std::string sum =
      GENERATE("", "cub::DeviceReduce::Sum(workspace, bytes, x.data_ptr<float>(), total, 32);");
  const ScratchFolder folder;
  folder.write("a.cu", "#include <ATen/ATen.h>\n#include <cub/cub.cuh>\n" + kernel +
                           "void go(at::Tensor x, void *workspace, size_t bytes, float *total) {\n"
                           "fill<<<1, 32>>>(x.data_ptr<float>());" +
                           sum + "}\n");
  const Outcome outcome = runCutidy(folder, {"--checks=-*,cuda-default-stream"});
  INFO(outcome);
  CHECK(findingsIn(outcome.out) == Lines{"a.cu:5 cuda-default-stream"});
  CHECK(llvm::StringRef(outcome.out).contains("fix |") == sum.empty());
}

TEST_CASE("the stream's header is added if the file includes it only further down") {
  const std::string header = "#include <c10/cuda/CUDAStream.h>\n";
  const ScratchFolder folder;
  folder.write("a.cu", "#include <ATen/ATen.h>\n__global__ void fill(float *p) { *p = 1; }\n"
                       "void go(at::Tensor x) { fill<<<1, 1>>>(x.data_ptr<float>()); }\n" +
                           header);
  CHECK(runCutidy(folder, {"--fix", "--checks=-*,cuda-default-stream"}).status == 0);
  CHECK(folder.read("a.cu").starts_with(header));
}

TEST_CASE("one step of an operator is not moved away from the other steps") {
  const auto [rest, isFixed] = GENERATE(table<std::string, bool>(
      {{"", true}, {"else read(x, sum);", true}, {"read(x, sum);", false}}));
  const ScratchFolder folder;
  folder.write("a.cu",
               "#include <torch/extension.h>\n"
               "__global__ void fill(float *p) { *p = 1; }\n"
               "void step(at::Tensor x) { fill<<<1, 1>>>(x.data_ptr<float>()); }\n"
               "void read(at::Tensor x, float &sum) {\n"
               "  cudaMemcpy(&sum, x.data_ptr(), 4, cudaMemcpyDeviceToHost);\n}\n"
               "void whole(at::Tensor x, float &sum, bool fills) {\n  if (fills) step(x);\n" +
                   rest + "}\n");
  const Outcome outcome = runCutidy(folder, {"--checks=-*,cuda-default-stream"});
  INFO(rest << outcome);
  CHECK(findingsIn(outcome.out).at(0) == "a.cu:3 cuda-default-stream");
  CHECK(llvm::StringRef(outcome.out).contains("fix |") == isFixed);
}

TEST_CASE("a guard is not inserted after the caller has used the current device") {
  const auto [parameter, argument, options, isFixed] =
      GENERATE(table<std::string, std::string, std::string, bool>(
          {{"", "", "x.options()", true},
           {"", "", "at::device(at::kCUDA)", false},
           {", cudaStream_t stream", ", at::cuda::getCurrentCUDAStream()", "x.options()", false}}));
  const ScratchFolder folder;
  folder.write("a.cu", "#include <ATen/cuda/CUDAContext.h>\n#include <torch/extension.h>\n"
                       "__global__ void copy(float *to, float *from) { *to = *from; }\n"
                       "static void step(at::Tensor x, at::Tensor y" +
                           parameter +
                           ") {\n"
                           "  copy<<<1, 1>>>(y.data_ptr<float>(), x.data_ptr<float>());\n}\n"
                           "void whole(at::Tensor x) { step(x, at::zeros({1}, " +
                           options + ")" + argument + "); }\n");
  const Outcome outcome = runCutidy(folder, {"--checks=-*,cuda-device-guard"});
  INFO(options << argument << outcome);
  CHECK(findingsIn(outcome.out) == Lines{"a.cu:5 cuda-device-guard"});
  CHECK(llvm::StringRef(outcome.out).contains("fix |") == isFixed);
}

TEST_CASE("a statement that did not parse may have selected the device") {
  const ScratchFolder folder;
  std::string source = unguarded;
  source.insert(source.find("  fill<<<"), "  chooseDevice(x);\n");
  folder.write("a.cu", source);
  CHECK(findingsIn(runCutidy(folder, {}).out).empty());
}

TEST_CASE("each of a framework's rows names a function that its real headers declare") {
  if (!fs::exists(torchHeaders))
    SKIP(torchHeaders << " is missing; `scripts/setup tests` installs it");
  std::string source;
  for (const char *header :
       {"torch/types.h", "torch/cuda.h", "ATen/cuda/Atomic.cuh", "ATen/cuda/CUDAEvent.h",
        "ATen/native/Resize.h", "c10/cuda/CUDAGuard.h", "torch/csrc/stable/tensor.h",
        "opencv2/core/cuda.hpp", "opencv2/imgcodecs.hpp"})
    source += std::string("#include <") + header + ">\n";
  const Parsed real = parseDeclarations(
      source,
      {"-isystem" + torchHeaders, "-isystem" + torchHeaders + "/torch/csrc/api/include",
       "-isystem" CUTIDY_SOURCE_DIR "/.deps/opencv/include/opencv4"},
      "/.deps/");
  Lines unknown;
  for (const contracts::Row &row : contracts::builtInRows()) {
    llvm::StringRef name = row.name;
    // A constructor or a destructor goes by its class.
    if (const auto [scope, own] = name.rsplit("::"); scope.ends_with(("::" + own.ltrim('~')).str()))
      name = scope;
    // The accessors were in `at` before release 2.10. A conversion has no name to look up.
    if ((row.table.starts_with("host_pytorch") || row.table.ends_with("opencv.contracts")) &&
        !real.declarations.contains(name.str()) && !name.ends_with("::operator") &&
        !(name.starts_with("at::") && name.contains("TensorAccessor")))
      unknown.push_back(row.name);
  }
  CAPTURE(unknown);
  CHECK(unknown.empty());
}

} // namespace cutidy::test
