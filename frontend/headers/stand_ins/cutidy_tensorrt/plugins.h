// The interfaces of TensorRT's plug-ins, and of what creates them.
#pragma once

#include "types.h"

namespace nvinfer1 {
struct PluginTensorDesc {
  Dims dims;
  DataType type;
  TensorFormat format;
  float scale;
};
struct DynamicPluginTensorDesc {
  PluginTensorDesc desc;
  Dims min, max, opt;
};

enum class DimensionOperation : int32_t {
  kSUM,
  kPROD,
  kMAX,
  kMIN,
  kSUB,
  kEQUAL,
  kLESS,
  kFLOOR_DIV,
  kCEIL_DIV
};
class IDimensionExpr : public INoCopy {
public:
  bool isConstant() const;
  int32_t getConstantValue() const;
};
class IExprBuilder : public INoCopy {
public:
  const IDimensionExpr *constant(int32_t value);
  const IDimensionExpr *operation(DimensionOperation operation, const IDimensionExpr &a,
                                  const IDimensionExpr &b);
  const IDimensionExpr *declareSizeTensor(int32_t output, const IDimensionExpr &usual,
                                          const IDimensionExpr &most);
};
class DimsExprs {
public:
  int32_t nbDims;
  const IDimensionExpr *d[Dims::MAX_DIMS];
};

enum class PluginFieldType : int32_t {
  kFLOAT16,
  kFLOAT32,
  kFLOAT64,
  kINT8,
  kINT16,
  kINT32,
  kCHAR,
  kDIMS,
  kUNKNOWN,
  kBF16,
  kINT64,
  kFP8
};
class PluginField {
public:
  const char *name;
  const void *data;
  PluginFieldType type;
  int32_t length;
  PluginField(const char *name = nullptr, const void *data = nullptr,
              PluginFieldType type = PluginFieldType::kUNKNOWN, int32_t length = 0);
};
struct PluginFieldCollection {
  int32_t nbFields;
  const PluginField *fields;
};

class IPluginV2 {
public:
  virtual int32_t getTensorRTVersion() const;
  virtual const char *getPluginType() const = 0;
  virtual const char *getPluginVersion() const = 0;
  virtual const char *getPluginNamespace() const = 0;
  virtual void setPluginNamespace(const char *space) = 0;
  virtual int32_t getNbOutputs() const = 0;
  virtual Dims getOutputDimensions(int32_t index, const Dims *inputs, int32_t nbInputs);
  virtual bool supportsFormat(DataType type, PluginFormat format) const;
  virtual void configureWithFormat(const Dims *inputs, int32_t nbInputs, const Dims *outputs,
                                   int32_t nbOutputs, DataType type, PluginFormat format,
                                   int32_t maxBatchSize);
  virtual int32_t initialize() = 0;
  virtual void terminate() = 0;
  virtual size_t getWorkspaceSize(int32_t maxBatchSize) const;
  virtual int32_t enqueue(int32_t batchSize, const void *const *inputs, void *const *outputs,
                          void *workspace, cudaStream_t stream);
  // As in release 7.
  virtual int32_t enqueue(int32_t batchSize, const void *const *inputs, void **outputs,
                          void *workspace, cudaStream_t stream);
  virtual size_t getSerializationSize() const = 0;
  virtual void serialize(void *buffer) const = 0;
  virtual void destroy() = 0;
  virtual IPluginV2 *clone() const = 0;
  virtual ~IPluginV2();
};
class IPluginV2Ext : public IPluginV2 {
public:
  virtual DataType getOutputDataType(int32_t index, const DataType *inputTypes,
                                     int32_t nbInputs) const = 0;
  virtual bool isOutputBroadcastAcrossBatch(int32_t output, const bool *inputIsBroadcast,
                                            int32_t nbInputs) const;
  virtual bool canBroadcastInputAcrossBatch(int32_t input) const;
  virtual void configurePlugin(const Dims *inputs, int32_t nbInputs, const Dims *outputs,
                               int32_t nbOutputs, const DataType *inputTypes,
                               const DataType *outputTypes, const bool *inputIsBroadcast,
                               const bool *outputIsBroadcast, PluginFormat format,
                               int32_t maxBatchSize);
  virtual void attachToContext(cudnnContext *cudnn, cublasContext *cublas,
                               IGpuAllocator *allocator);
  virtual void detachFromContext();
  IPluginV2Ext *clone() const override = 0;
};
class IPluginV2IOExt : public IPluginV2Ext {
public:
  virtual void configurePlugin(const PluginTensorDesc *in, int32_t nbInputs,
                               const PluginTensorDesc *out, int32_t nbOutputs) = 0;
  virtual bool supportsFormatCombination(int32_t position, const PluginTensorDesc *inOut,
                                         int32_t nbInputs, int32_t nbOutputs) const = 0;
};
class IPluginV2DynamicExt : public IPluginV2Ext {
public:
  IPluginV2DynamicExt *clone() const override = 0;
  virtual DimsExprs getOutputDimensions(int32_t output, const DimsExprs *inputs, int32_t nbInputs,
                                        IExprBuilder &builder) = 0;
  virtual bool supportsFormatCombination(int32_t position, const PluginTensorDesc *inOut,
                                         int32_t nbInputs, int32_t nbOutputs) = 0;
  virtual void configurePlugin(const DynamicPluginTensorDesc *in, int32_t nbInputs,
                               const DynamicPluginTensorDesc *out, int32_t nbOutputs) = 0;
  virtual size_t getWorkspaceSize(const PluginTensorDesc *inputs, int32_t nbInputs,
                                  const PluginTensorDesc *outputs, int32_t nbOutputs) const = 0;
  virtual int32_t enqueue(const PluginTensorDesc *inputDesc, const PluginTensorDesc *outputDesc,
                          const void *const *inputs, void *const *outputs, void *workspace,
                          cudaStream_t stream) = 0;
};

enum class PluginCapabilityType : int32_t { kCORE, kBUILD, kRUNTIME };
enum class TensorRTPhase : int32_t { kBUILD, kRUNTIME };
class InterfaceInfo {
public:
  const char *kind;
  int32_t major, minor;
};
class IVersionedInterface {
public:
  virtual InterfaceInfo getInterfaceInfo() const;
  virtual ~IVersionedInterface();
};
class IPluginResourceContext {
public:
  IGpuAllocator *getGpuAllocator() const;
  IErrorRecorder *getErrorRecorder() const;
};

// Release 10 keeps these in a namespace for the version of the interface.
namespace v_1_0 {
class IPluginCapability : public IVersionedInterface {};
class IPluginV3 : public IVersionedInterface {
public:
  virtual IPluginCapability *getCapabilityInterface(PluginCapabilityType type) = 0;
  virtual IPluginV3 *clone() = 0;
};
class IPluginV3OneCore : public IPluginCapability {
public:
  virtual const char *getPluginName() const = 0;
  virtual const char *getPluginVersion() const = 0;
  virtual const char *getPluginNamespace() const = 0;
};
class IPluginV3OneBuild : public IPluginCapability {
public:
  virtual int32_t configurePlugin(const DynamicPluginTensorDesc *in, int32_t nbInputs,
                                  const DynamicPluginTensorDesc *out, int32_t nbOutputs) = 0;
  virtual int32_t getOutputDataTypes(DataType *outputTypes, int32_t nbOutputs,
                                     const DataType *inputTypes, int32_t nbInputs) const = 0;
  virtual int32_t getOutputShapes(const DimsExprs *inputs, int32_t nbInputs,
                                  const DimsExprs *shapeInputs, int32_t nbShapeInputs,
                                  DimsExprs *outputs, int32_t nbOutputs, IExprBuilder &builder) = 0;
  virtual bool supportsFormatCombination(int32_t position, const DynamicPluginTensorDesc *inOut,
                                         int32_t nbInputs, int32_t nbOutputs) = 0;
  virtual int32_t getNbOutputs() const = 0;
  virtual size_t getWorkspaceSize(const DynamicPluginTensorDesc *inputs, int32_t nbInputs,
                                  const DynamicPluginTensorDesc *outputs, int32_t nbOutputs) const;
  virtual int32_t getValidTactics(int32_t *tactics, int32_t count);
  CUTIDY_FUNCTIONS(virtual int32_t, (), getNbTactics, getFormatCombinationLimit)
  CUTIDY_FUNCTIONS(virtual const char *, (), getTimingCacheID, getMetadataString)
};
class IPluginV3OneRuntime : public IPluginCapability {
public:
  virtual int32_t setTactic(int32_t tactic);
  virtual int32_t onShapeChange(const PluginTensorDesc *in, int32_t nbInputs,
                                const PluginTensorDesc *out, int32_t nbOutputs) = 0;
  virtual int32_t enqueue(const PluginTensorDesc *inputDesc, const PluginTensorDesc *outputDesc,
                          const void *const *inputs, void *const *outputs, void *workspace,
                          cudaStream_t stream) = 0;
  virtual IPluginV3 *attachToContext(IPluginResourceContext *context) = 0;
  virtual const PluginFieldCollection *getFieldsToSerialize() = 0;
};
class IPluginCreatorInterface : public IVersionedInterface {};
class IPluginCreatorV3One : public IPluginCreatorInterface {
public:
  virtual IPluginV3 *createPlugin(const char *name, const PluginFieldCollection *fields,
                                  TensorRTPhase phase) = 0;
  virtual const PluginFieldCollection *getFieldNames() = 0;
  virtual const char *getPluginName() const = 0;
  virtual const char *getPluginVersion() const = 0;
  virtual const char *getPluginNamespace() const = 0;
};
} // namespace v_1_0
namespace v_2_0 {
class IPluginV3OneBuild : public v_1_0::IPluginV3OneBuild {
public:
  virtual int32_t getAliasedInput(int32_t output);
};
} // namespace v_2_0
#define CUTIDY_ALIAS(a, b, Name) using Name = v_1_0::Name;
CUTIDY_EACH(CUTIDY_ALIAS, , , IPluginCapability, IPluginV3, IPluginV3OneCore, IPluginV3OneBuild,
            IPluginV3OneRuntime, IPluginCreatorInterface, IPluginCreatorV3One)
#undef CUTIDY_ALIAS
using IPluginV3OneBuildV2 = v_2_0::IPluginV3OneBuild;

class IPluginCreator : public IPluginCreatorInterface {
public:
  virtual int32_t getTensorRTVersion() const;
  virtual const char *getPluginName() const = 0;
  virtual const char *getPluginVersion() const = 0;
  virtual const char *getPluginNamespace() const = 0;
  virtual void setPluginNamespace(const char *space) = 0;
  virtual const PluginFieldCollection *getFieldNames() = 0;
  virtual IPluginV2 *createPlugin(const char *name, const PluginFieldCollection *fields) = 0;
  virtual IPluginV2 *deserializePlugin(const char *name, const void *data, size_t bytes) = 0;
};
class IPluginRegistry {
public:
  bool registerCreator(IPluginCreator &creator, const char *space);
  bool registerCreator(IPluginCreatorInterface &creator, const char *space);
  bool deregisterCreator(const IPluginCreator &creator);
  IPluginCreator *getPluginCreator(const char *name, const char *version, const char *space = "");
  IPluginCreatorInterface *getCreator(const char *name, const char *version,
                                      const char *space = "");
  IPluginCreator *const *getPluginCreatorList(int32_t *count) const;
  IPluginCreatorInterface *const *getAllCreators(int32_t *count) const;
  void *loadLibrary(const char *path);
};
class ILoggerFinder {
public:
  virtual ILogger *findLogger() = 0;
};
} // namespace nvinfer1

extern "C" nvinfer1::IPluginRegistry *getPluginRegistry();

namespace nvinfer1 {
template <class Creator>
class PluginRegistrar {
  Creator instance{};

public:
  PluginRegistrar() { getPluginRegistry()->registerCreator(instance, ""); }
};
} // namespace nvinfer1
#define REGISTER_TENSORRT_PLUGIN(Creator)                                                          \
  static nvinfer1::PluginRegistrar<Creator> pluginRegistrar##Creator {}
