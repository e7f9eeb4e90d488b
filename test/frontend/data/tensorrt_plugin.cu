// A plug-in, and a program that builds and runs an engine. This must parse with the headers of
// TensorRT 8 and with the stand-ins.
#include <NvInfer.h>
#include <NvInferPlugin.h>

#include <memory>

using namespace nvinfer1;

struct Quiet : ILogger {
  void log(Severity, const AsciiChar *) noexcept override {}
};

struct Copy final : IPluginV2DynamicExt {
  const char *getPluginType() const noexcept override { return "Copy"; }
  const char *getPluginVersion() const noexcept override { return "1"; }
  const char *getPluginNamespace() const noexcept override { return ""; }
  void setPluginNamespace(const char *) noexcept override {}
  int getNbOutputs() const noexcept override { return 1; }
  int initialize() noexcept override { return 0; }
  void terminate() noexcept override {}
  size_t getSerializationSize() const noexcept override { return 0; }
  void serialize(void *) const noexcept override {}
  void destroy() noexcept override { delete this; }
  IPluginV2DynamicExt *clone() const noexcept override { return new Copy; }
  DataType getOutputDataType(int, const DataType *types, int) const noexcept override {
    return types[0];
  }
  DimsExprs getOutputDimensions(int, const DimsExprs *in, int, IExprBuilder &) noexcept override {
    return in[0];
  }
  bool supportsFormatCombination(int at, const PluginTensorDesc *all, int, int) noexcept override {
    return all[at].format == TensorFormat::kLINEAR && all[at].type == DataType::kFLOAT;
  }
  void configurePlugin(const DynamicPluginTensorDesc *, int, const DynamicPluginTensorDesc *,
                       int) noexcept override {}
  size_t getWorkspaceSize(const PluginTensorDesc *, int, const PluginTensorDesc *,
                          int) const noexcept override {
    return 0;
  }
  int enqueue(const PluginTensorDesc *in, const PluginTensorDesc *, const void *const *inputs,
              void *const *outputs, void *, cudaStream_t stream) noexcept override {
    return cudaMemcpyAsync(outputs[0], inputs[0], in[0].dims.d[0] * sizeof(float),
                           cudaMemcpyDeviceToDevice, stream);
  }
};

bool infer(void *input, void *output, cudaStream_t stream) {
  Quiet logger;
  initLibNvInferPlugins(&logger, "");
  const std::unique_ptr<IBuilder> builder(createInferBuilder(logger));
  const std::unique_ptr<INetworkDefinition> network(builder->createNetworkV2(1));
  const std::unique_ptr<IBuilderConfig> config(builder->createBuilderConfig());
  ITensor *image = network->addInput("in", DataType::kFLOAT, Dims4{1, 3, 8, 8});
  IPoolingLayer *pool = network->addPoolingNd(*image, PoolingType::kMAX, DimsHW{2, 2});
  pool->setStrideNd(DimsHW{2, 2});
  ITensor *pooled = pool->getOutput(0);
  Copy plugin;
  network->markOutput(*network->addPluginV2(&pooled, 1, plugin)->getOutput(0));
  config->setFlag(BuilderFlag::kFP16);
  const std::unique_ptr<IHostMemory> plan(builder->buildSerializedNetwork(*network, *config));

  const std::unique_ptr<IRuntime> runtime(createInferRuntime(logger));
  const std::unique_ptr<ICudaEngine> engine(
      runtime->deserializeCudaEngine(plan->data(), plan->size()));
  const std::unique_ptr<IExecutionContext> context(engine->createExecutionContext());
  void *bindings[] = {input, output};
  context->setTensorAddress("in", input);
  context->setTensorAddress(engine->getIOTensorName(1), output);
  return context->enqueueV2(bindings, stream, nullptr) && context->enqueueV3(stream);
}
