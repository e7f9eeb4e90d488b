// OpenCV's codes for types of element, its errors and its utilities.
#pragma once

#include "../cutidy_each.h"

// Programs rely on OpenCV to include these.
#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iomanip>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <sstream>
#include <string>
#include <vector>

typedef unsigned char uchar;
typedef signed char schar;
typedef unsigned short ushort;
typedef int64_t int64;
typedef uint64_t uint64;

#define CV_CN_SHIFT 3
#define CV_MAT_DEPTH_MASK 7
#define CV_MAT_DEPTH(type) ((type) & CV_MAT_DEPTH_MASK)
#define CV_MAT_CN(type) ((((type) >> CV_CN_SHIFT) & 511) + 1)
#define CV_MAT_TYPE(flags) ((flags) & 4095)
#define CV_MAKETYPE(depth, channels) (CV_MAT_DEPTH(depth) + (((channels) - 1) << CV_CN_SHIFT))
#define CV_MAKE_TYPE CV_MAKETYPE
#define CV_ELEM_SIZE1(type) ((0x28442211 >> CV_MAT_DEPTH(type) * 4) & 15)
#define CV_ELEM_SIZE(type) (CV_MAT_CN(type) * CV_ELEM_SIZE1(type))
#define CV_8U 0
#define CV_8UC(channels) CV_MAKETYPE(CV_8U, channels)
#define CV_8UC1 0
#define CV_8UC2 8
#define CV_8UC3 16
#define CV_8UC4 24
#define CV_8S 1
#define CV_8SC(channels) CV_MAKETYPE(CV_8S, channels)
#define CV_8SC1 1
#define CV_8SC2 9
#define CV_8SC3 17
#define CV_8SC4 25
#define CV_16U 2
#define CV_16UC(channels) CV_MAKETYPE(CV_16U, channels)
#define CV_16UC1 2
#define CV_16UC2 10
#define CV_16UC3 18
#define CV_16UC4 26
#define CV_16S 3
#define CV_16SC(channels) CV_MAKETYPE(CV_16S, channels)
#define CV_16SC1 3
#define CV_16SC2 11
#define CV_16SC3 19
#define CV_16SC4 27
#define CV_32S 4
#define CV_32SC(channels) CV_MAKETYPE(CV_32S, channels)
#define CV_32SC1 4
#define CV_32SC2 12
#define CV_32SC3 20
#define CV_32SC4 28
#define CV_32F 5
#define CV_32FC(channels) CV_MAKETYPE(CV_32F, channels)
#define CV_32FC1 5
#define CV_32FC2 13
#define CV_32FC3 21
#define CV_32FC4 29
#define CV_64F 6
#define CV_64FC(channels) CV_MAKETYPE(CV_64F, channels)
#define CV_64FC1 6
#define CV_64FC2 14
#define CV_64FC3 22
#define CV_64FC4 30
#define CV_16F 7
#define CV_16FC(channels) CV_MAKETYPE(CV_16F, channels)
#define CV_16FC1 7
#define CV_16FC2 15
#define CV_16FC3 23
#define CV_16FC4 31

#define CV_PI 3.1415926535897932384626433832795
#define CV_EXPORTS
#define CV_OVERRIDE override
#define CV_UNUSED(name) (void)name
#define CV_TRACE_FUNCTION()
#ifndef MIN
#define MIN(a, b) ((a) > (b) ? (b) : (a))
#endif
#ifndef MAX
#define MAX(a, b) ((a) < (b) ? (b) : (a))
#endif
#define CV_Error(code, message) cv::error(code, message, __func__, __FILE__, __LINE__)
#define CV_Assert(condition)                                                                       \
  do {                                                                                             \
    if (!(condition))                                                                              \
      CV_Error(cv::Error::StsAssert, #condition);                                                  \
  } while (0)
#define CV_DbgAssert(condition)

CUTIDY_FUNCTIONS(int, (double value), cvRound, cvFloor, cvCeil)

namespace cv {
typedef std::string String;
using std::abs;
using std::exp;
using std::log;
using std::max;
using std::min;
using std::pow;
using std::sqrt;
using std::swap;

namespace Error {
enum Code {
  StsOk,
  StsError = -2,
  StsNoMem = -4,
  StsBadArg = -5,
  StsBadSize = -201,
  StsUnsupportedFormat = -210,
  StsOutOfRange = -211,
  StsNotImplemented = -213,
  StsAssert = -215,
  GpuNotSupported = -216,
  GpuApiCallError = -217
};
}
class Exception : public std::exception {
public:
  const char *what() const noexcept override;
  String msg;
  int code;
  String err, func, file;
  int line;
};
[[noreturn]] void error(int code, const String &message, const char *function, const char *file,
                        int line);

template <class T>
struct Ptr : std::shared_ptr<T> {
  using std::shared_ptr<T>::shared_ptr;
  Ptr() = default;
  Ptr(T *owned);
  bool empty() const;
  void release();
  operator T *() const;
};
template <class T, class... Arguments>
Ptr<T> makePtr(const Arguments &...arguments) {
  return Ptr<T>(new T(arguments...));
}
template <class To, class From>
To saturate_cast(From value);

String format(const char *pattern, ...);
void glob(String pattern, std::vector<String> &found, bool recursive = false);
int64 getTickCount();
double getTickFrequency();
void setNumThreads(int count);
int getNumThreads();
const String &getBuildInformation();
class TickMeter {
public:
  CUTIDY_FUNCTIONS(void, (), start, stop, reset)
  CUTIDY_CONST_METHODS(double, (), getTimeSec, getTimeMilli, getTimeMicro, getFPS)
};
class RNG {
public:
  RNG();
  RNG(uint64 state);
  unsigned next();
  int uniform(int low, int high);
  float uniform(float low, float high);
  double uniform(double low, double high);
  double gaussian(double sigma);
  uint64 state;
};
RNG &theRNG();
class CommandLineParser {
public:
  CommandLineParser(int count, const char *const arguments[], const String &keys);
  template <class T>
  T get(const String &name, bool trim = true) const;
  template <class T>
  T get(int index, bool trim = true) const;
  bool has(const String &name) const;
  bool check() const;
  void about(const String &message);
  CUTIDY_CONST_METHODS(void, (), printMessage, printErrors)
};
} // namespace cv
