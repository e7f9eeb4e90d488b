#include "frontend/commands/toolkit.h"
#include "test/support/declarations.h"
#include "test/support/marked_source.h"
#include "test/support/process.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <cstdlib>
#include <filesystem>

namespace cutidy::test {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

const std::string standIns = CUTIDY_SOURCE_DIR "/frontend/headers/stand_ins";
const std::string torchHeaders = CUTIDY_SOURCE_DIR "/.deps/torch/include";
const std::string openCvHeaders = CUTIDY_SOURCE_DIR "/.deps/opencv/include/opencv4";

std::string sample(const std::string &name) {
  return readSourceFile("test/frontend/data/" + name);
}

std::string including(const Names &headers) {
  std::string source;
  for (const std::string &header : headers)
    source += "#include <" + header + ">\n";
  return source;
}

void needToolkit() {
  if (auto toolkit = frontend::findInstalledToolkit(""); !toolkit)
    SKIP(llvm::toString(toolkit.takeError()));
}

void needHeaders(const std::string &folder) {
  needToolkit();
  if (!fs::exists(folder))
    SKIP(folder << " is missing; `scripts/setup tests` installs it");
}

Declarations declarationsIn(const std::string &folder, const std::string &source,
                            Names flags = {}) {
  flags.push_back("-isystem" + folder);
  Parsed parsed = parseDeclarations(source, flags, folder);
  INFO(parsed.errors);
  REQUIRE(parsed.errors.empty());
  return std::move(parsed.declarations);
}

/// Each thing that `ours` says and `real` does not, with what `real` says in its place. `excused`
/// are patterns for the start of "NAME: FACT".
std::string contradictions(const Declarations &ours, const Declarations &real,
                           const Names &excused) {
  const llvm::Regex isExcused("^(" + llvm::join(excused, "|") + ")");
  std::string report;
  for (const auto &[name, facts] : ours) {
    const auto truth = real.contains(name) ? real.at(name) : std::set<std::string>();
    for (const std::string &fact : facts)
      if (const std::string claim = llvm::join_items("", name, ": ", fact);
          !truth.contains(fact) && !isExcused.match(claim))
        report += claim + "\n  the real one: " + llvm::join(truth, " | ") + "\n";
  }
  return report;
}

void checkParsesWhole(const std::string &name, Names arguments) {
  const ScratchFolder folder;
  folder.write(name, sample(name));
  arguments.insert(arguments.begin(), {"--strict", name});
  const Outcome outcome = runCutidy(folder, arguments);
  INFO(outcome);
  CHECK(outcome.status == 0);
}

} // namespace

TEST_CASE("a class that contradicts the real one is caught", "[frameworks]") {
  needToolkit();
  const auto describe = [](const std::string &source) {
    return parseDeclarations("struct B { int f(long = 1) const; };" + source, {}, "probe.cu")
        .declarations;
  };
  static const Declarations real =
      describe("enum class E { A, B }; struct S : B { int a, b; void g(E = E::A); };");
  const auto [ours, wrong] = GENERATE(table<std::string, std::string>({
      {"enum class E { B = 1 }; struct S : B { void g(const E named = E()); };", ""},
      {"enum class E { B };", "E::B"},
      {"enum class E { A, B }; struct S { void g(E = E::B); };", "S::g"},
      {"struct S { int f(long = 1) const; };", "S::f"},
      {"struct S { int b, a; };", "S::a"},
      {"struct S { ~S(); int a, b; };", "S"},
  }));
  const std::string report = contradictions(describe(ours), real, {"none"});
  INFO(report);
  CHECK(report.substr(0, report.find(": ")) == wrong);
}

TEST_CASE("the stand-ins for PyTorch agree with its headers", "[frameworks]") {
  needHeaders(torchHeaders);
  const Names apart = {"ATen/ceil_div.h",
                       "ATen/cuda/Atomic.cuh",
                       "ATen/cuda/CUDAApplyUtils.cuh",
                       "ATen/cuda/DeviceUtils.cuh",
                       "ATen/cuda/cub.h",
                       "ATen/cuda/detail/IndexUtils.cuh",
                       "ATen/cuda/detail/KernelUtils.h",
                       "ATen/native/cuda/KernelUtils.cuh"};
  const Declarations ours = declarationsIn(
      standIns,
      including({"cutidy_torch/torch.h", "cutidy_torch/aten_cuda.h", "cutidy_torch/stable.h"}) +
          including(apart));
  // The samples' own headers declare most of it, and this shows that the samples are right.
  const Declarations real = declarationsIn(
      torchHeaders,
      sample("torch_operators.cu") + sample("torch_stable.cu") + including(apart) +
          including({"ATen/NumericUtils.h", "ATen/autocast_mode.h", "ATen/cuda/CUDAGraph.h",
                     "torch/script.h", "torch/csrc/utils/tensor_flatten.h", "ATen/cuda/CUDAUtils.h",
                     "ATen/cuda/CUDABlas.h", "ATen/cuda/CUDADataType.h", "c10/core/CPUAllocator.h",
                     "c10/cuda/CUDAMathCompat.h", "torch/csrc/autograd/VariableTypeUtils.h"}),
      {"-isystem" + torchHeaders + "/torch/csrc/api/include", "-D__CUDA_NO_HALF_OPERATORS__",
       "-DUSE_CUDA"});
  CHECK(ours.size() > 1500);
  const std::string report = contradictions(
      ours, real,
      {
          // Our own helpers, and what is simpler here because nothing depends on its contents.
          "at::(cutidy_results|AccumulateType::Floating)",
          "c10::(GeneratorImpl|SmallVector|ivalue::Tuple|IValue::toTuple)",
          "torch::autograd::AutogradContext(: |::saved_data)",
          "std::(cos|sin|exp|log|sqrt|numeric_limits::infinity):",
          // What older releases had.
          "at::Context::lazyInitCUDA",
          "detail::scalar_type: .*Deprecated",
      });
  INFO(report);
  CHECK(report.empty());
}

TEST_CASE("the stand-ins for OpenCV agree with its headers", "[frameworks]") {
  needHeaders(openCvHeaders);
  const Declarations ours = declarationsIn(
      standIns,
      including({"cutidy_opencv/cuda.h", "cutidy_opencv/files.h", "cutidy_opencv/images.h"}));
  CHECK(ours.size() > 700);
  const std::string report =
      contradictions(ours, declarationsIn(openCvHeaders, sample("opencv_images.cu")),
                     {// Both convert to `bool`, the real one by way of a pointer.
                      "cv::cuda::Stream::.conversion"});
  INFO(report);
  CHECK(report.empty());
}

TEST_CASE("the stand-ins for TensorRT agree with its headers", "[frameworks]") {
  const char *folders = std::getenv("CUTIDY_TENSORRT_HEADERS");
  if (folders == nullptr)
    SKIP("set CUTIDY_TENSORRT_HEADERS to the include folders of TensorRT 7, 8.6 and 10, with "
         "colons");
  needToolkit();
  const std::string header = including({"NvInferPlugin.h"});
  const std::string source =
      header + "#if NV_TENSORRT_MAJOR == 8\n" + sample("tensorrt_plugin.cu") + "#endif\n";
  Declarations real;
  for (const llvm::StringRef folder : llvm::split(folders, ':'))
    for (auto &[name, facts] : declarationsIn(folder.str(), source))
      real[name].merge(facts);
  const Declarations ours = declarationsIn(standIns, header);
  CHECK(ours.size() > 700);
  const std::string report = contradictions(
      ours, real,
      {// Release 10 gave its new enumerators the numbers of some that it dropped.
       "nvinfer1::(BuilderFlag|LayerType|NetworkDefinitionCreationFlag)::[A-Za-z0-9_]+: is",
       // What has the parts of several releases.
       "nvinfer1::(Dims64|DimsN?CHW|DynamicPluginTensorDesc(::opt)?|IPluginCreator): ",
       "nvinfer1::(I(Gpu|Output)Allocator::[A-Za-z]+Async|IPluginResourceContext::)",
       "nvinfer1::ICudaEngine::createExecutionContext: .*Strategy"});
  INFO(report);
  CHECK(report.empty());
}

TEST_CASE("programs parse whole where their framework is not installed", "[frameworks]") {
  const std::string name = GENERATE("torch_operators.cu", "torch_bindings.cpp",
                                    "tensorrt_plugin.cu", "opencv_images.cu");
  checkParsesWhole(name, {"--", "-std=c++17"});
}

TEST_CASE("programs parse whole with no framework and no toolkit", "[frameworks]") {
  const std::string name =
      GENERATE("torch_operators.cu", "torch_older.cu", "torch_stable.cu", "tensorrt_releases.cpp");
  checkParsesWhole(name, {"--cuda-path=none", "--", "-std=c++20"});
}

TEST_CASE("a header that the installed PyTorch lacks does not clash with the rest",
          "[frameworks]") {
  needHeaders(torchHeaders);
  const Parsed parsed =
      parseDeclarations(including({"c10/core/Device.h", "c10/any_header.h", "THC/any_header.h",
                                   "THC/THCDeviceUtils.cuh"}) +
                            "int blocks(at::Tensor t) { THCudaCheck(cudaGetLastError()); return "
                            "THCCeilDiv(t.numel(), 8L); }",
                        {"-isystem" + torchHeaders, "-idirafter" + standIns}, standIns);
  CHECK(parsed.errors.empty());
  CHECK(parsed.declarations.contains("THCCeilDiv"));
  CHECK(!parsed.declarations.contains("at::Tensor"));
}

TEST_CASE("the modules for CUDA stand in beside an OpenCV that lacks them", "[frameworks]") {
  needHeaders(openCvHeaders);
  const Parsed parsed = parseDeclarations(
      including({"opencv2/imgproc.hpp", "opencv2/any_header.h"}) +
          "void half(cv::cuda::GpuMat &m) { cv::cuda::resize(m, m, {}, .5, .5, cv::INTER_AREA); }",
      {"-isystem" + openCvHeaders, "-idirafter" + standIns}, standIns);
  CHECK(parsed.errors.empty());
  CHECK(parsed.declarations.contains("cv::cuda::resize"));
  CHECK(!parsed.declarations.contains("cv::Mat"));
}

} // namespace cutidy::test
