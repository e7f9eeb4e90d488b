// How TensorRT makes an engine from a network.
#pragma once

#include "layers.h"
#include "runtime.h"

namespace nvinfer1 {
enum class BuilderFlag : int32_t {
  kFP16,
  kINT8,
  kDEBUG,
  kGPU_FALLBACK,
  kSTRICT_TYPES,
  kREFIT,
  kDISABLE_TIMING_CACHE,
  kTF32,
  kSPARSE_WEIGHTS,
  kSAFETY_SCOPE,
  kOBEY_PRECISION_CONSTRAINTS,
  kPREFER_PRECISION_CONSTRAINTS,
  kDIRECT_IO,
  kREJECT_EMPTY_ALGORITHMS,
  kENABLE_TACTIC_HEURISTIC,
  kVERSION_COMPATIBLE,
  kEXCLUDE_LEAN_RUNTIME,
  kFP8,
  kERROR_ON_TIMING_CACHE_MISS,
  kBF16,
  kDISABLE_COMPILATION_CACHE,
  kSTRIP_PLAN,
  kWEIGHTLESS,
  kREFIT_IDENTICAL,
  kWEIGHT_STREAMING,
  kINT4,
  kREFIT_INDIVIDUAL,
  kSTRICT_NANS,
  kMONITOR_MEMORY,
  kFP4,
  kEDITABLE_TIMING_CACHE,
  kDISTRIBUTIVE_INDEPENDENCE
};
enum class NetworkDefinitionCreationFlag : int32_t {
  kEXPLICIT_BATCH,
  kEXPLICIT_PRECISION,
  kSTRONGLY_TYPED,
  kPREFER_JIT_PYTHON_PLUGINS,
  kPREFER_AOT_PYTHON_PLUGINS
};
enum class MemoryPoolType : int32_t {
  kWORKSPACE,
  kDLA_MANAGED_SRAM,
  kDLA_LOCAL_DRAM,
  kDLA_GLOBAL_DRAM,
  kTACTIC_DRAM,
  kTACTIC_SHARED_MEMORY
};
enum class DeviceType : int32_t { kGPU, kDLA };
enum class CalibrationAlgoType : int32_t {
  kLEGACY_CALIBRATION,
  kENTROPY_CALIBRATION,
  kENTROPY_CALIBRATION_2,
  kMINMAX_CALIBRATION
};
enum class TacticSource : int32_t {
  kCUBLAS,
  kCUBLAS_LT,
  kCUDNN,
  kEDGE_MASK_CONVOLUTIONS,
  kJIT_CONVOLUTIONS
};
enum class HardwareCompatibilityLevel : int32_t { kNONE, kAMPERE_PLUS, kSAME_COMPUTE_CAPABILITY };
using BuilderFlags = uint32_t;
using NetworkDefinitionCreationFlags = uint32_t;
using TacticSources = uint32_t;

class INetworkDefinition : public INoCopy {
public:
  ITensor *addInput(const char *name, DataType type, Dims shape);
  CUTIDY_FUNCTIONS(void, (ITensor & tensor), markOutput, unmarkOutput)
  CUTIDY_CONST_METHODS(int32_t, (), getNbLayers, getNbInputs, getNbOutputs)
  CUTIDY_CONST_METHODS(ITensor *, (int32_t index), getInput, getOutput)
  ILayer *getLayer(int32_t index) const;
  CUTIDY_PROPERTIES(const char *, Name)
  bool hasImplicitBatchDimension() const;
  ILoop *addLoop();
  void destroy();

#define CUTIDY_ADD(Name, ...) I##Name##Layer *add##Name(__VA_ARGS__);
// The older form takes two dimensions, and the newer any number.
#define CUTIDY_ADD_BOTH(Name, parameters)                                                          \
  I##Name##Layer *add##Name parameters(DimsHW);                                                    \
  I##Name##Layer *add##Name##Nd parameters(Dims);
#define CUTIDY_FILTER(Shape)                                                                       \
  (ITensor & input, int32_t maps, Shape size, Weights kernel, Weights bias)
#define CUTIDY_POOL(Shape) (ITensor & input, PoolingType type, Shape window)
#define CUTIDY_PAD(Shape) (ITensor & input, Shape before, Shape after)
  CUTIDY_ADD_BOTH(Convolution, CUTIDY_FILTER)
  CUTIDY_ADD_BOTH(Deconvolution, CUTIDY_FILTER)
  CUTIDY_ADD_BOTH(Pooling, CUTIDY_POOL)
  CUTIDY_ADD_BOTH(Padding, CUTIDY_PAD)
  CUTIDY_ADD(Activation, ITensor &input, ActivationType type)
  CUTIDY_ADD(Cast, ITensor &input, DataType type)
  CUTIDY_ADD(Concatenation, ITensor *const *inputs, int32_t count)
  CUTIDY_ADD(Constant, Dims shape, Weights values)
  CUTIDY_ADD(Dequantize, ITensor &input, ITensor &scale)
  CUTIDY_ADD(Einsum, ITensor *const *inputs, int32_t count, const char *equation)
  CUTIDY_ADD(ElementWise, ITensor &a, ITensor &b, ElementWiseOperation operation)
  CUTIDY_ADD(Fill, Dims shape, FillOperation operation)
  CUTIDY_ADD(FullyConnected, ITensor &input, int32_t outputs, Weights kernel, Weights bias)
  CUTIDY_ADD(Gather, ITensor &data, ITensor &indices, int32_t axis)
  CUTIDY_ADD(GridSample, ITensor &input, ITensor &grid)
  CUTIDY_ADD(Identity, ITensor &input)
  CUTIDY_ADD(LRN, ITensor &input, int32_t window, float alpha, float beta, float k)
  CUTIDY_ADD(MatrixMultiply, ITensor &a, MatrixOperation onA, ITensor &b, MatrixOperation onB)
  CUTIDY_ADD(MatrixMultiply, ITensor &a, bool transposeA, ITensor &b, bool transposeB)
  CUTIDY_ADD(Normalization, ITensor &input, ITensor &scale, ITensor &bias, uint32_t axes)
  CUTIDY_ADD(OneHot, ITensor &indices, ITensor &values, ITensor &depth, int32_t axis)
  CUTIDY_ADD(ParametricReLU, ITensor &input, ITensor &slope)
  CUTIDY_ADD(PluginV2, ITensor *const *inputs, int32_t count, IPluginV2 &plugin)
  CUTIDY_ADD(PluginV3, ITensor *const *inputs, int32_t count, ITensor *const *shapes,
             int32_t shapeCount, IPluginV3 &plugin)
  CUTIDY_ADD(Quantize, ITensor &input, ITensor &scale)
  CUTIDY_ADD(RNNv2, ITensor &input, int32_t layers, int32_t hidden, int32_t longest,
             RNNOperation operation)
  CUTIDY_ADD(Reduce, ITensor &input, ReduceOperation operation, uint32_t axes, bool keep)
  CUTIDY_ADD(Resize, ITensor &input)
  CUTIDY_ADD(Scale, ITensor &input, ScaleMode mode, Weights shift, Weights scale, Weights power)
  CUTIDY_ADD(Scatter, ITensor &data, ITensor &indices, ITensor &updates, ScatterMode mode)
  CUTIDY_ADD(Select, ITensor &condition, ITensor &then, ITensor &otherwise)
  CUTIDY_ADD(Shape, ITensor &input)
  CUTIDY_ADD(Shuffle, ITensor &input)
  CUTIDY_ADD(Slice, ITensor &input, Dims start, Dims size, Dims stride)
  CUTIDY_ADD(SoftMax, ITensor &input)
  CUTIDY_ADD(TopK, ITensor &input, TopKOperation operation, int32_t k, uint32_t axes)
  CUTIDY_ADD(Unary, ITensor &input, UnaryOperation operation)
#undef CUTIDY_PAD
#undef CUTIDY_POOL
#undef CUTIDY_FILTER
#undef CUTIDY_ADD_BOTH
#undef CUTIDY_ADD
  IGatherLayer *addGatherV2(ITensor &data, ITensor &indices, GatherMode mode);
  IScaleLayer *addScaleNd(ITensor &input, ScaleMode mode, Weights shift, Weights scale,
                          Weights power, int32_t channelAxis);
};

class IInt8Calibrator {
public:
  virtual int32_t getBatchSize() const = 0;
  virtual bool getBatch(void *bindings[], const char *names[], int32_t count) = 0;
  virtual const void *readCalibrationCache(size_t &bytes) = 0;
  virtual void writeCalibrationCache(const void *cache, size_t bytes) = 0;
  virtual CalibrationAlgoType getAlgorithm();
  virtual ~IInt8Calibrator();
};
class IInt8EntropyCalibrator : public IInt8Calibrator {};
class IInt8EntropyCalibrator2 : public IInt8Calibrator {};
class IInt8MinMaxCalibrator : public IInt8Calibrator {};

class IOptimizationProfile : public INoCopy {
public:
  bool setDimensions(const char *input, OptProfileSelector which, Dims shape);
  Dims getDimensions(const char *input, OptProfileSelector which) const;
  bool setShapeValues(const char *input, OptProfileSelector which, const int32_t *values,
                      int32_t count);
  bool isValid() const;
};
class ITimingCache : public INoCopy {
public:
  IHostMemory *serialize() const;
};

class IBuilderConfig : public INoCopy {
public:
  CUTIDY_FUNCTIONS(void, (BuilderFlag flag), setFlag, clearFlag)
  bool getFlag(BuilderFlag flag) const;
  CUTIDY_PROPERTIES(BuilderFlags, Flags)
  CUTIDY_PROPERTIES(size_t, MaxWorkspaceSize)
  CUTIDY_PROPERTIES(int32_t, DLACore, AvgTimingIterations, MinTimingIterations, MaxAuxStreams)
  CUTIDY_PROPERTIES(IInt8Calibrator *, Int8Calibrator)
  CUTIDY_PROPERTIES(DeviceType, DefaultDeviceType)
  CUTIDY_PROPERTIES(ProfilingVerbosity, ProfilingVerbosity)
  CUTIDY_PROPERTIES(HardwareCompatibilityLevel, HardwareCompatibilityLevel)
  CUTIDY_PROPERTIES(cudaStream_t, ProfileStream)
  void setBuilderOptimizationLevel(int32_t level);
  void setMemoryPoolLimit(MemoryPoolType pool, size_t bytes);
  int32_t addOptimizationProfile(const IOptimizationProfile *profile);
  bool setCalibrationProfile(const IOptimizationProfile *profile);
  bool setTacticSources(TacticSources sources);
  TacticSources getTacticSources() const;
  ITimingCache *createTimingCache(const void *blob, size_t bytes) const;
  bool setTimingCache(const ITimingCache &cache, bool ignoreMismatch);
  const ITimingCache *getTimingCache() const;
  void destroy();
};

class IBuilder : public INoCopy {
public:
  INetworkDefinition *createNetworkV2(NetworkDefinitionCreationFlags flags);
  IBuilderConfig *createBuilderConfig();
  IOptimizationProfile *createOptimizationProfile();
  ICudaEngine *buildEngineWithConfig(INetworkDefinition &network, IBuilderConfig &config);
  IHostMemory *buildSerializedNetwork(INetworkDefinition &network, IBuilderConfig &config);
  CUTIDY_PROPERTIES(int32_t, MaxBatchSize)
  CUTIDY_CONST_METHODS(bool, (), platformHasFastFp16, platformHasFastInt8, platformHasTf32)
  int32_t getNbDLACores() const;
  void setGpuAllocator(IGpuAllocator *allocator);
  bool setMaxThreads(int32_t count);
  void destroy();

  // As in release 7.
  INetworkDefinition *createNetwork();
  ICudaEngine *buildCudaEngine(INetworkDefinition &network);
  void setMaxWorkspaceSize(size_t bytes);
  void setInt8Calibrator(IInt8Calibrator *calibrator);
  CUTIDY_FUNCTIONS(void, (bool on), setFp16Mode, setInt8Mode, setStrictTypeConstraints)
};
IBuilder *createInferBuilder(ILogger &logger);
} // namespace nvinfer1
