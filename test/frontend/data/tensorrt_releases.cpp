// Forms that only TensorRT 7 or only TensorRT 10 takes.
#include <NvInferRuntime.h>
#include <NvOnnxParser.h>

using namespace nvinfer1;

struct LoggerOf7 : ILogger {
  void log(Severity, const char *) override {}
};

struct PluginOf7 : IPluginV2IOExt {
  Dims getOutputDimensions(int, const Dims *, int) override { return DimsCHW(1, 1, 1); }
  int enqueue(int batch, const void *const *, void **outputs, void *, cudaStream_t on) override {
    return cudaMemsetAsync(outputs[0], 0, batch * sizeof(float), on);
  }
};

ICudaEngine *buildWith7(IBuilder &builder, LoggerOf7 &logger) {
  INetworkDefinition *network = builder.createNetwork();
  nvonnxparser::createParser(*network, logger)->parseFromFile("model.onnx", 0);
  builder.setMaxWorkspaceSize(1 << 20);
  return builder.buildCudaEngine(*network);
}

struct PluginOf10 : IPluginV3, IPluginV3OneCore, IPluginV3OneBuild, IPluginV3OneRuntime {
  IPluginCapability *getCapabilityInterface(PluginCapabilityType type) noexcept override {
    if (type == PluginCapabilityType::kRUNTIME)
      return static_cast<IPluginV3OneRuntime *>(this);
    return static_cast<IPluginV3OneCore *>(this);
  }
  int32_t enqueue(const PluginTensorDesc *, const PluginTensorDesc *out, const void *const *,
                  void *const *outputs, void *, cudaStream_t on) noexcept override {
    return out[0].type == DataType::kINT64 ? cudaMemsetAsync(outputs[0], 0, 8, on) : 1;
  }
};
