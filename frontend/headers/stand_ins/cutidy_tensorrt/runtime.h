// How TensorRT loads an engine and runs it.
#pragma once

#include "types.h"

namespace nvinfer1 {
class ICudaEngine;
class IPluginFactory;
class IPluginRegistry;
enum class ExecutionContextAllocationStrategy : int32_t {
  kSTATIC,
  kON_PROFILE_CHANGE,
  kUSER_MANAGED
};

class IExecutionContext : public INoCopy {
public:
  bool execute(int32_t batchSize, void *const *bindings);
  bool executeV2(void *const *bindings);
  bool enqueue(int32_t batchSize, void *const *bindings, cudaStream_t stream,
               cudaEvent_t *inputConsumed);
  bool enqueueV2(void *const *bindings, cudaStream_t stream, cudaEvent_t *inputConsumed);
  bool enqueueV3(cudaStream_t stream);

  CUTIDY_FUNCTIONS(bool, (const char *tensorName, void *data), setTensorAddress,
                   setOutputTensorAddress)
  bool setInputTensorAddress(const char *tensorName, const void *data);
  const void *getTensorAddress(const char *tensorName) const;
  void *getOutputTensorAddress(const char *tensorName) const;
  bool setOutputAllocator(const char *tensorName, IOutputAllocator *allocator);
  int64_t getMaxOutputSize(const char *tensorName) const;
  void setDeviceMemory(void *memory);
  void setDeviceMemoryV2(void *memory, int64_t bytes);
  size_t updateDeviceMemorySizeForShapes();
  bool setInputConsumedEvent(cudaEvent_t event);
  void setAuxStreams(cudaStream_t *streams, int32_t count);

  bool setBindingDimensions(int32_t binding, Dims shape);
  bool setInputShape(const char *tensorName, const Dims &shape);
  bool setInputShapeBinding(int32_t binding, const int32_t *data);
  CUTIDY_CONST_METHODS(Dims, (int32_t binding), getBindingDimensions, getStrides)
  CUTIDY_CONST_METHODS(Dims, (const char *tensorName), getTensorShape, getTensorStrides)
  CUTIDY_CONST_METHODS(bool, (), allInputDimensionsSpecified, allInputShapesSpecified,
                       reportToProfiler)
  int32_t inferShapes(int32_t most, const char **tensorNames);
  bool setOptimizationProfile(int32_t profile);
  bool setOptimizationProfileAsync(int32_t profile, cudaStream_t stream);
  int32_t getOptimizationProfile() const;

  const ICudaEngine &getEngine() const;
  void setProfiler(IProfiler *profiler);
  IProfiler *getProfiler() const;
  void setErrorRecorder(IErrorRecorder *recorder);
  CUTIDY_FUNCTIONS(void, (bool on), setDebugSync, setEnqueueEmitsProfile)
  void setName(const char *name);
  const char *getName() const;
  void destroy();
};

class ICudaEngine : public INoCopy {
public:
  CUTIDY_FUNCTIONS(IExecutionContext *, (), createExecutionContext,
                   createExecutionContextWithoutDeviceMemory)
  IExecutionContext *createExecutionContext(ExecutionContextAllocationStrategy strategy);
  CUTIDY_CONST_METHODS(int32_t, (), getNbBindings, getNbIOTensors, getMaxBatchSize, getNbLayers,
                       getNbOptimizationProfiles, getNbAuxStreams)
  CUTIDY_CONST_METHODS(const char *, (int32_t index), getBindingName, getIOTensorName,
                       getBindingFormatDesc)
  CUTIDY_CONST_METHODS(int32_t, (const char *tensorName), getBindingIndex,
                       getTensorBytesPerComponent, getTensorComponentsPerElement,
                       getTensorVectorizedDim)
  CUTIDY_CONST_METHODS(int32_t, (int32_t binding), getBindingBytesPerComponent,
                       getBindingComponentsPerElement, getBindingVectorizedDim)
  CUTIDY_CONST_METHODS(bool, (int32_t binding), bindingIsInput, isShapeBinding, isExecutionBinding)
  CUTIDY_CONST_METHODS(bool, (), hasImplicitBatchDimension, isRefittable)
  Dims getBindingDimensions(int32_t binding) const;
  DataType getBindingDataType(int32_t binding) const;
  TensorFormat getBindingFormat(int32_t binding) const;
  TensorLocation getLocation(int32_t binding) const;
  Dims getProfileDimensions(int32_t binding, int32_t profile, OptProfileSelector which) const;
  Dims getTensorShape(const char *tensorName) const;
  DataType getTensorDataType(const char *tensorName) const;
  TensorFormat getTensorFormat(const char *tensorName) const;
  const char *getTensorFormatDesc(const char *tensorName) const;
  TensorLocation getTensorLocation(const char *tensorName) const;
  TensorIOMode getTensorIOMode(const char *tensorName) const;
  bool isShapeInferenceIO(const char *tensorName) const;
  Dims getProfileShape(const char *tensorName, int32_t profile, OptProfileSelector which) const;
  CUTIDY_CONST_METHODS(size_t, (), getDeviceMemorySize, getWorkspaceSize)
  int64_t getDeviceMemorySizeV2() const;
  IHostMemory *serialize() const;
  const char *getName() const;
  void destroy();
};

class IRuntime : public INoCopy {
public:
  ICudaEngine *deserializeCudaEngine(const void *blob, size_t bytes);
  ICudaEngine *deserializeCudaEngine(const void *blob, size_t bytes, IPluginFactory *factory);
  void setDLACore(int32_t core);
  CUTIDY_CONST_METHODS(int32_t, (), getDLACore, getNbDLACores)
  void setGpuAllocator(IGpuAllocator *allocator);
  void setErrorRecorder(IErrorRecorder *recorder);
  bool setMaxThreads(int32_t count);
  void setEngineHostCodeAllowed(bool allowed);
  IPluginRegistry &getPluginRegistry();
  void destroy();
};
IRuntime *createInferRuntime(ILogger &logger);
} // namespace nvinfer1
