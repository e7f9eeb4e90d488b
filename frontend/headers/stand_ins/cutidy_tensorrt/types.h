// TensorRT's shapes and types of element, and the interfaces that a program implements for it.
#pragma once

#include "../cutidy_each.h"

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

#define NV_TENSORRT_VERSION (NV_TENSORRT_MAJOR * 1000 + NV_TENSORRT_MINOR * 100 + NV_TENSORRT_PATCH)
#define TENSORRTAPI
#define TRT_DEPRECATED
#define TRT_DEPRECATED_API
#define TRT_DEPRECATED_ENUM
#define TRTNOEXCEPT

struct cublasContext;
struct cudnnContext;

namespace nvinfer1 {
using char_t = char;
using AsciiChar = char;
using AllocatorFlags = uint32_t;
using TensorFormats = uint32_t;

enum class DataType : int32_t {
  kFLOAT,
  kHALF,
  kINT8,
  kINT32,
  kBOOL,
  kUINT8,
  kFP8,
  kBF16,
  kINT64,
  kINT4,
  kFP4
};
enum class TensorFormat : int32_t {
  kLINEAR,
  kCHW2,
  kHWC8,
  kCHW4,
  kCHW16,
  kCHW32,
  kDHWC8,
  kCDHW32,
  kHWC,
  kDLA_LINEAR,
  kDLA_HWC4,
  kHWC16,
  kDHWC,
  kNCHW = kLINEAR,
  kNC2HW2 = kCHW2,
  kNHWC8 = kHWC8
};
using PluginFormat = TensorFormat;
enum class TensorIOMode : int32_t { kNONE, kINPUT, kOUTPUT };
enum class TensorLocation : int32_t { kDEVICE, kHOST };
enum class OptProfileSelector : int32_t { kMIN, kOPT, kMAX };
enum class ProfilingVerbosity : int32_t {
  kLAYER_NAMES_ONLY,
  kNONE,
  kDETAILED,
  kDEFAULT = 0,
  kVERBOSE = 2
};
enum class DimensionType : int32_t { kSPATIAL, kCHANNEL, kINDEX, kSEQUENCE };
enum class ErrorCode : int32_t { kSUCCESS, kUNSPECIFIED_ERROR, kINTERNAL_ERROR, kINVALID_ARGUMENT };

class Dims32 {
public:
  static constexpr int32_t MAX_DIMS = 8;
  int32_t nbDims;
  int32_t d[MAX_DIMS];
};
using Dims = Dims32;
using Dims64 = Dims32;
class Dims2 : public Dims {
public:
  constexpr Dims2() : Dims{2, {}} {}
  constexpr Dims2(int32_t a, int32_t b) : Dims{2, {a, b}} {}
};
class Dims3 : public Dims {
public:
  constexpr Dims3() : Dims{3, {}} {}
  constexpr Dims3(int32_t a, int32_t b, int32_t c) : Dims{3, {a, b, c}} {}
};
class Dims4 : public Dims {
public:
  constexpr Dims4() : Dims{4, {}} {}
  constexpr Dims4(int32_t a, int32_t b, int32_t c, int32_t e) : Dims{4, {a, b, c, e}} {}
};
class DimsHW : public Dims2 {
public:
  using Dims2::Dims2;
  CUTIDY_FUNCTIONS(int32_t &, (), h, w)
  CUTIDY_CONST_METHODS(int32_t, (), h, w)
};
class DimsCHW : public Dims3 {
public:
  using Dims3::Dims3;
  CUTIDY_FUNCTIONS(int32_t &, (), c, h, w)
  CUTIDY_CONST_METHODS(int32_t, (), c, h, w)
};
class DimsNCHW : public Dims4 {
public:
  using Dims4::Dims4;
  CUTIDY_FUNCTIONS(int32_t &, (), n, c, h, w)
  CUTIDY_CONST_METHODS(int32_t, (), n, c, h, w)
};

class Weights {
public:
  DataType type;
  const void *values;
  int64_t count;
};

class INoCopy {
public:
  virtual ~INoCopy();
};
class IHostMemory : public INoCopy {
public:
  void *data() const;
  size_t size() const;
  DataType type() const;
  void destroy();
};

class ILogger {
public:
  enum class Severity : int32_t { kINTERNAL_ERROR, kERROR, kWARNING, kINFO, kVERBOSE };
  virtual void log(Severity severity, const char *message) = 0;
  virtual ~ILogger();
};
class IProfiler {
public:
  virtual void reportLayerTime(const char *layer, float milliseconds) = 0;
  virtual ~IProfiler();
};
class IErrorRecorder {
public:
  using ErrorDesc = const char *;
  using RefCount = int32_t;
  virtual int32_t getNbErrors() const = 0;
  virtual ErrorCode getErrorCode(int32_t index) const = 0;
  virtual ErrorDesc getErrorDesc(int32_t index) const = 0;
  virtual bool hasOverflowed() const = 0;
  virtual void clear() = 0;
  virtual bool reportError(ErrorCode code, ErrorDesc description) = 0;
  virtual RefCount incRefCount() = 0;
  virtual RefCount decRefCount() = 0;
  virtual ~IErrorRecorder();
};
class IGpuAllocator {
public:
  virtual void *allocate(uint64_t bytes, uint64_t alignment, AllocatorFlags flags) = 0;
  virtual void *allocateAsync(uint64_t bytes, uint64_t alignment, AllocatorFlags flags,
                              cudaStream_t stream);
  virtual void *reallocate(void *memory, uint64_t alignment, uint64_t bytes);
  virtual void free(void *memory);
  virtual bool deallocate(void *memory);
  virtual bool deallocateAsync(void *memory, cudaStream_t stream);
  virtual ~IGpuAllocator();
};
class IOutputAllocator {
public:
  virtual void *reallocateOutput(const char *tensor, void *memory, uint64_t bytes,
                                 uint64_t alignment);
  virtual void *reallocateOutputAsync(const char *tensor, void *memory, uint64_t bytes,
                                      uint64_t alignment, cudaStream_t stream);
  virtual void notifyShape(const char *tensor, const Dims &shape) = 0;
  virtual ~IOutputAllocator();
};
} // namespace nvinfer1

extern "C" nvinfer1::ILogger *getLogger();
extern "C" int32_t getInferLibVersion();
