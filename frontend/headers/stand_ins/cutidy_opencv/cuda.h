// OpenCV's matrices in device and pinned memory, its streams, and the views that kernels take.
#pragma once

#include "mat.h"

struct CUstream_st;
struct CUevent_st;

#ifdef __CUDACC__
#define CUTIDY_ANYWHERE __host__ __device__ constexpr
#else
#define CUTIDY_ANYWHERE constexpr
#endif

namespace cv::cuda {
// These have bodies, so that the analysis can follow a pointer through them.
template <class T>
struct DevPtr {
  typedef T elem_type;
  T *data;
  CUTIDY_ANYWHERE DevPtr() : data(0) {}
  CUTIDY_ANYWHERE DevPtr(T *data) : data(data) {}
  CUTIDY_ANYWHERE size_t elemSize() const { return sizeof(T); }
  CUTIDY_ANYWHERE operator T *() { return data; }
  CUTIDY_ANYWHERE operator const T *() const { return data; }
};
template <class T>
struct PtrSz : DevPtr<T> {
  size_t size;
  CUTIDY_ANYWHERE PtrSz() : size(0) {}
  CUTIDY_ANYWHERE PtrSz(T *data, size_t size) : DevPtr<T>(data), size(size) {}
};
template <class T>
struct PtrStep : DevPtr<T> {
  size_t step;
  CUTIDY_ANYWHERE PtrStep() : step(0) {}
  CUTIDY_ANYWHERE PtrStep(T *data, size_t step) : DevPtr<T>(data), step(step) {}
  CUTIDY_ANYWHERE T *ptr(int y = 0) { return (T *)((char *)this->data + y * step); }
  CUTIDY_ANYWHERE const T *ptr(int y = 0) const {
    return (const T *)((const char *)this->data + y * step);
  }
  CUTIDY_ANYWHERE T &operator()(int y, int x) { return ptr(y)[x]; }
  CUTIDY_ANYWHERE const T &operator()(int y, int x) const { return ptr(y)[x]; }
};
template <class T>
struct PtrStepSz : PtrStep<T> {
  int cols, rows;
  CUTIDY_ANYWHERE PtrStepSz() : cols(0), rows(0) {}
  CUTIDY_ANYWHERE PtrStepSz(int rows, int cols, T *data, size_t step)
      : PtrStep<T>(data, step), cols(cols), rows(rows) {}
  template <class U>
  explicit constexpr PtrStepSz(const PtrStepSz<U> &other)
      : PtrStepSz(other.rows, other.cols, (T *)other.data, other.step) {}
};
#undef CUTIDY_ANYWHERE
typedef PtrStepSz<unsigned char> PtrStepSzb;
typedef PtrStepSz<unsigned short> PtrStepSzus;
typedef PtrStepSz<float> PtrStepSzf;
typedef PtrStepSz<int> PtrStepSzi;
typedef PtrStep<unsigned char> PtrStepb;
typedef PtrStep<unsigned short> PtrStepus;
typedef PtrStep<float> PtrStepf;
typedef PtrStep<int> PtrStepi;

class Event;
class Stream {
  std::shared_ptr<void> impl_;

public:
  typedef void (*StreamCallback)(int status, void *context);
  Stream();
  Stream(size_t flags);
  static Stream &Null();
  bool queryIfComplete() const;
  void waitForCompletion();
  void waitEvent(const Event &event);
  void enqueueHostCallback(StreamCallback callback, void *context);
  void *cudaPtr() const;
  explicit operator bool() const;
};
class Event {
  std::shared_ptr<void> impl_;

public:
  enum CreateFlags { DEFAULT, BLOCKING_SYNC, DISABLE_TIMING, INTERPROCESS = 4 };
  explicit Event(CreateFlags flags = DEFAULT);
  void record(Stream &stream = Stream::Null());
  bool queryIfComplete() const;
  void waitForCompletion();
  static float elapsedTime(const Event &start, const Event &end);
};
struct StreamAccessor {
  static CUstream_st *getStream(const Stream &stream);
  static Stream wrapStream(CUstream_st *stream);
};
struct EventAccessor {
  static CUevent_st *getEvent(const Event &event);
  static Event wrapEvent(CUevent_st *event);
};

#define CUTIDY_MATRIX(Name)                                                                        \
  Name(const Name &other);                                                                         \
  Name &operator=(const Name &other);                                                              \
  ~Name();                                                                                         \
  void create(int rows, int cols, int type);                                                       \
  void create(Size size, int type);                                                                \
  void release();                                                                                  \
  void swap(Name &other);                                                                          \
  Name clone() const;                                                                              \
  Name reshape(int channels, int rows = 0) const;                                                  \
  Size size() const;                                                                               \
  CUTIDY_CONST_METHODS(bool, (), empty, isContinuous)                                              \
  CUTIDY_CONST_METHODS(int, (), type, depth, channels)                                             \
  CUTIDY_CONST_METHODS(size_t, (), elemSize, elemSize1, step1)                                     \
  int flags, rows, cols;                                                                           \
  size_t step;                                                                                     \
  uchar *data;                                                                                     \
  int *refcount;                                                                                   \
  uchar *datastart;                                                                                \
  const uchar *dataend;

class GpuMat {
public:
  class Allocator {
  public:
    virtual ~Allocator();
    virtual bool allocate(GpuMat *matrix, int rows, int cols, size_t elemSize) = 0;
    virtual void free(GpuMat *matrix) = 0;
  };
  static Allocator *defaultAllocator();
  static void setDefaultAllocator(Allocator *allocator);

  explicit GpuMat(Allocator *allocator = defaultAllocator());
  GpuMat(int rows, int cols, int type, Allocator *allocator = defaultAllocator());
  GpuMat(Size size, int type, Allocator *allocator = defaultAllocator());
  GpuMat(int rows, int cols, int type, Scalar value, Allocator *allocator = defaultAllocator());
  GpuMat(Size size, int type, Scalar value, Allocator *allocator = defaultAllocator());
  GpuMat(int rows, int cols, int type, void *data, size_t step = Mat::AUTO_STEP);
  GpuMat(Size size, int type, void *data, size_t step = Mat::AUTO_STEP);
  GpuMat(const GpuMat &whole, Range rows, Range cols);
  GpuMat(const GpuMat &whole, Rect part);
  explicit GpuMat(InputArray from, Allocator *allocator = defaultAllocator());

  void upload(InputArray from);
  void upload(InputArray from, Stream &stream);
  CUTIDY_CONST_METHODS(void, (OutputArray to), download, copyTo)
  CUTIDY_CONST_METHODS(void, (OutputArray to, Stream &stream), download, copyTo)
  void copyTo(OutputArray to, InputArray mask) const;
  void copyTo(OutputArray to, InputArray mask, Stream &stream) const;
  GpuMat &setTo(Scalar value);
  GpuMat &setTo(Scalar value, Stream &stream);
  GpuMat &setTo(Scalar value, InputArray mask);
  GpuMat &setTo(Scalar value, InputArray mask, Stream &stream);
  void convertTo(OutputArray to, int type) const;
  void convertTo(OutputArray to, int type, Stream &stream) const;
  void convertTo(OutputArray to, int type, double alpha, double beta = 0) const;
  void convertTo(OutputArray to, int type, double alpha, Stream &stream) const;
  void convertTo(OutputArray to, int type, double alpha, double beta, Stream &stream) const;

  uchar *ptr(int row = 0);
  const uchar *ptr(int row = 0) const;
  template <class T>
  T *ptr(int row = 0);
  template <class T>
  const T *ptr(int row = 0) const;
  void *cudaPtr() const;
  template <class T>
  operator PtrStepSz<T>() const;
  template <class T>
  operator PtrStep<T>() const;
  CUTIDY_CONST_METHODS(GpuMat, (int index), row, col)
  CUTIDY_CONST_METHODS(GpuMat, (int start, int end), rowRange, colRange)
  CUTIDY_CONST_METHODS(GpuMat, (Range range), rowRange, colRange)
  GpuMat operator()(Rect part) const;
  GpuMat operator()(Range rows, Range cols) const;
  void locateROI(Size &whole, Point &offset) const;

  CUTIDY_MATRIX(GpuMat)
  Allocator *allocator;
};
CUTIDY_FUNCTIONS(void, (int rows, int cols, int type, OutputArray matrix), createContinuous,
                 ensureSizeIsEnough)
CUTIDY_FUNCTIONS(void, (Size size, int type, OutputArray matrix), createContinuous,
                 ensureSizeIsEnough)
GpuMat createContinuous(int rows, int cols, int type);
GpuMat createContinuous(Size size, int type);

class HostMem {
public:
  enum AllocType { PAGE_LOCKED = 1, SHARED, WRITE_COMBINED = 4 };
  static MatAllocator *getAllocator(AllocType kind = PAGE_LOCKED);
  explicit HostMem(AllocType kind = PAGE_LOCKED);
  HostMem(int rows, int cols, int type, AllocType kind = PAGE_LOCKED);
  HostMem(Size size, int type, AllocType kind = PAGE_LOCKED);
  explicit HostMem(InputArray from, AllocType kind = PAGE_LOCKED);
  Mat createMatHeader() const;
  GpuMat createGpuMatHeader() const;

  CUTIDY_MATRIX(HostMem)
  AllocType alloc_type;
};
#undef CUTIDY_MATRIX
CUTIDY_FUNCTIONS(void, (Mat & matrix), registerPageLocked, unregisterPageLocked)

CUTIDY_FUNCTIONS(int, (), getCudaEnabledDeviceCount, getDevice)
CUTIDY_FUNCTIONS(void, (int device), setDevice, printCudaDeviceInfo, printShortCudaDeviceInfo)
void resetDevice();
class DeviceInfo {
  int device_id_;

public:
  DeviceInfo();
  DeviceInfo(int device);
  const char *name() const;
  CUTIDY_CONST_METHODS(int, (), deviceID, majorVersion, minorVersion, multiProcessorCount)
  CUTIDY_CONST_METHODS(size_t, (), freeMemory, totalMemory, totalGlobalMem)
  bool isCompatible() const;
};
} // namespace cv::cuda
