// OpenCV's matrix in host memory, and the types through which functions take any kind of array.
#pragma once

#include "geometry.h"

namespace cv {
class Mat;
class MatExpr;
class MatAllocator;
struct UMatData;
template <class T>
class Mat_;
namespace cuda {
class GpuMat;
class HostMem;
} // namespace cuda

#define CUTIDY_FROM_ARRAYS(Name, qualifier)                                                        \
  Name(qualifier Mat &matrix);                                                                     \
  Name(qualifier cuda::GpuMat &matrix);                                                            \
  Name(qualifier cuda::HostMem &matrix);                                                           \
  Name(qualifier std::vector<Mat> &matrices);                                                      \
  template <class T>                                                                               \
  Name(qualifier Mat_<T> &matrix);                                                                 \
  template <class T>                                                                               \
  Name(qualifier std::vector<T> &values);                                                          \
  template <class T, size_t N>                                                                     \
  Name(qualifier std::array<T, N> &values);                                                        \
  template <class T, int Rows, int Columns>                                                        \
  Name(qualifier Matx<T, Rows, Columns> &values);
class _InputArray {
public:
  _InputArray();
  CUTIDY_FROM_ARRAYS(_InputArray, const)
  _InputArray(const MatExpr &expression);
  _InputArray(const double &value);
  ~_InputArray();
  Mat getMat(int index = -1) const;
  void getMatVector(std::vector<Mat> &matrices) const;
  cuda::GpuMat getGpuMat() const;
  Size size(int index = -1) const;
  size_t total(int index = -1) const;
  CUTIDY_CONST_METHODS(int, (int index = -1), type, depth, channels, rows, cols)
  CUTIDY_CONST_METHODS(bool, (), empty, isMat, isGpuMat)

protected:
  int flags;
  void *obj;
  Size sz;
};
class _OutputArray : public _InputArray {
public:
  _OutputArray();
  CUTIDY_FROM_ARRAYS(_OutputArray, )
  CUTIDY_FROM_ARRAYS(_OutputArray, const)
  enum DepthMask { DEPTH_MASK_8U = 1 };
  void create(Size size, int type, int index = -1, bool transposed = false,
              DepthMask fixed = DepthMask(0)) const;
  void create(int rows, int cols, int type, int index = -1, bool transposed = false,
              DepthMask fixed = DepthMask(0)) const;
  void create(int dims, const int *sizes, int type, int index = -1, bool transposed = false,
              DepthMask fixed = DepthMask(0)) const;
  Mat &getMatRef(int index = -1) const;
  cuda::GpuMat &getGpuMatRef() const;
  bool needed() const;
  void release() const;
};
class _InputOutputArray : public _OutputArray {
public:
  _InputOutputArray();
  CUTIDY_FROM_ARRAYS(_InputOutputArray, )
  CUTIDY_FROM_ARRAYS(_InputOutputArray, const)
};
#undef CUTIDY_FROM_ARRAYS
typedef const _InputArray &InputArray, &InputArrayOfArrays;
typedef const _OutputArray &OutputArray, &OutputArrayOfArrays;
typedef const _InputOutputArray &InputOutputArray, &InputOutputArrayOfArrays;
InputOutputArray noArray();

struct MatSize {
  Size operator()() const;
  const int &operator[](int dim) const;
  int &operator[](int dim);
  operator const int *() const;
  int dims() const;
  CUTIDY_CONST_METHODS(bool, (const MatSize &other), operator==, operator!=)
  int *p;
};
struct MatStep {
  MatStep();
  MatStep(const MatStep &other);
  const size_t &operator[](int dim) const;
  size_t &operator[](int dim);
  operator size_t() const;
  MatStep &operator=(size_t step);
  size_t *p;
  size_t buf[2];
};

class Mat {
public:
  enum { AUTO_STEP = 0 };
  Mat();
  Mat(int rows, int cols, int type);
  Mat(Size size, int type);
  Mat(int dims, const int *sizes, int type);
  Mat(const std::vector<int> &sizes, int type);
  Mat(int rows, int cols, int type, const Scalar &value);
  Mat(Size size, int type, const Scalar &value);
  Mat(int dims, const int *sizes, int type, const Scalar &value);
  Mat(int rows, int cols, int type, void *data, size_t step = AUTO_STEP);
  Mat(Size size, int type, void *data, size_t step = AUTO_STEP);
  Mat(int dims, const int *sizes, int type, void *data, const size_t *steps = 0);
  Mat(const std::vector<int> &sizes, int type, void *data, const size_t *steps = 0);
  Mat(const Mat &whole, const Rect &part);
  Mat(const Mat &whole, const Range &rows, const Range &cols = Range::all());
  template <class T>
  explicit Mat(const std::vector<T> &values, bool copy = false);
  template <class T, int Rows, int Columns>
  explicit Mat(const Matx<T, Rows, Columns> &values, bool copy = true);
  explicit Mat(const cuda::GpuMat &matrix);
  Mat(const Mat &other);
  Mat(Mat &&other);
  ~Mat();
  Mat &operator=(const Mat &other);
  Mat &operator=(Mat &&other);
  Mat &operator=(const MatExpr &expression);
  Mat &operator=(const Scalar &value);

  CUTIDY_FUNCTIONS(static MatExpr, (int rows, int cols, int type), zeros, ones, eye)
  CUTIDY_FUNCTIONS(static MatExpr, (Size size, int type), zeros, ones, eye)
  void create(int rows, int cols, int type);
  void create(Size size, int type);
  void create(int dims, const int *sizes, int type);
  void release();
  Mat clone() const;
  void copyTo(OutputArray to) const;
  void copyTo(OutputArray to, InputArray mask) const;
  void convertTo(OutputArray to, int type, double alpha = 1, double beta = 0) const;
  Mat &setTo(InputArray value, InputArray mask = noArray());
  void push_back(const Mat &rows);
  template <class T>
  void push_back(const T &element);

  CUTIDY_CONST_METHODS(Mat, (int index), row, col)
  CUTIDY_CONST_METHODS(Mat, (int start, int end), rowRange, colRange)
  CUTIDY_CONST_METHODS(Mat, (const Range &range), rowRange, colRange)
  Mat operator()(const Rect &part) const;
  Mat operator()(Range rows, Range cols) const;
  Mat reshape(int channels, int rows = 0) const;
  Mat reshape(int channels, const std::vector<int> &sizes) const;
  MatExpr t() const;
  MatExpr inv(int method = 0) const;
  MatExpr mul(InputArray other, double scale = 1) const;
  Mat cross(InputArray other) const;
  double dot(InputArray other) const;
  template <class T>
  operator std::vector<T>() const;
  template <class T, int N>
  operator Vec<T, N>() const;
  template <class T, int Rows, int Columns>
  operator Matx<T, Rows, Columns>() const;

  CUTIDY_CONST_METHODS(bool, (), empty, isContinuous, isSubmatrix)
  CUTIDY_CONST_METHODS(int, (), type, depth, channels)
  CUTIDY_CONST_METHODS(size_t, (), total, elemSize, elemSize1)
  size_t step1(int dim = 0) const;

#define CUTIDY_ACCESS(Result, name, ...)                                                           \
  template <class T>                                                                               \
  Result name(__VA_ARGS__);                                                                        \
  template <class T>                                                                               \
  const Result name(__VA_ARGS__) const;
  uchar *ptr(int row = 0);
  const uchar *ptr(int row = 0) const;
  uchar *ptr(int row, int col);
  const uchar *ptr(int row, int col) const;
  CUTIDY_ACCESS(T *, ptr, int row = 0)
  CUTIDY_ACCESS(T *, ptr, int row, int col)
  CUTIDY_ACCESS(T *, ptr, int a, int b, int c)
  CUTIDY_ACCESS(T &, at, int index = 0)
  CUTIDY_ACCESS(T &, at, int row, int col)
  CUTIDY_ACCESS(T &, at, int a, int b, int c)
  CUTIDY_ACCESS(T &, at, Point point)
  CUTIDY_ACCESS(T *, begin)
  CUTIDY_ACCESS(T *, end)
#undef CUTIDY_ACCESS

  int flags, dims, rows, cols;
  uchar *data;
  const uchar *datastart, *dataend, *datalimit;
  MatAllocator *allocator;
  UMatData *u;
  MatSize size;
  MatStep step;
};
template <class T>
using MatIterator_ = T *;
template <class T>
using MatConstIterator_ = const T *;

template <class T>
class Mat_ : public Mat {
public:
  Mat_();
  Mat_(int rows, int cols);
  Mat_(int rows, int cols, const T &value);
  Mat_(int rows, int cols, T *data, size_t step = AUTO_STEP);
  explicit Mat_(Size size);
  Mat_(Size size, const T &value);
  Mat_(const Mat &other);
  explicit Mat_(const MatExpr &expression);
  Mat_ &operator=(const Mat &other);
  Mat_ &operator=(const MatExpr &expression);
  Mat_ &operator=(const T &value);
  CUTIDY_FUNCTIONS(static MatExpr, (int rows, int cols), zeros, ones, eye)
  CUTIDY_FUNCTIONS(static MatExpr, (Size size), zeros, ones, eye)
  void create(int rows, int cols);
  void create(Size size);
  Mat_ clone() const;
  Mat_ operator()(const Rect &part) const;
  T *operator[](int row);
  const T *operator[](int row) const;
  CUTIDY_FUNCTIONS(T *, (), begin, end)
#define CUTIDY_ELEMENT(...)                                                                        \
  T &operator()(__VA_ARGS__);                                                                      \
  const T &operator()(__VA_ARGS__) const;
  CUTIDY_ELEMENT(int index)
  CUTIDY_ELEMENT(int row, int col)
  CUTIDY_ELEMENT(Point point)
#undef CUTIDY_ELEMENT
};
typedef Mat_<uchar> Mat1b;
typedef Mat_<Vec3b> Mat3b;
typedef Mat_<Vec4b> Mat4b;
typedef Mat_<short> Mat1s;
typedef Mat_<ushort> Mat1w;
typedef Mat_<int> Mat1i;
typedef Mat_<float> Mat1f;
typedef Mat_<Vec2f> Mat2f;
typedef Mat_<Vec3f> Mat3f;
typedef Mat_<Vec4f> Mat4f;
typedef Mat_<double> Mat1d;

template <class T>
class MatCommaInitializer_ {
public:
  template <class U>
  MatCommaInitializer_ &operator,(U value);
  operator Mat_<T>() const;
};
template <class T, class U>
MatCommaInitializer_<T> operator<<(const Mat_<T> &matrix, U first);

class MatExpr {
public:
  operator Mat() const;
  template <class T>
  operator Mat_<T>() const;
  MatExpr t() const;
  MatExpr inv(int method = 0) const;
  MatExpr mul(const Mat &other, double scale = 1) const;
  Size size() const;
};
#define CUTIDY_ON_MATRICES(Number, unused, op)                                                     \
  MatExpr operator op(const Mat &a, const Mat &b);                                                 \
  MatExpr operator op(const Mat &a, Number b);                                                     \
  MatExpr operator op(Number a, const Mat &b);
#define CUTIDY_ASSIGNING(Number, Operand, op)                                                      \
  CUTIDY_ON_MATRICES(Number, , op)                                                                 \
  const Mat &operator op## = (const Mat &a, const Mat &b);                                         \
  const Mat &operator op## = (const Mat &a, const Operand &b);
CUTIDY_EACH(CUTIDY_ASSIGNING, const Scalar &, Scalar, +, -, &, |, ^)
CUTIDY_EACH(CUTIDY_ASSIGNING, double, double, *, /)
CUTIDY_EACH(CUTIDY_ON_MATRICES, double, , <, <=, >, >=, ==, !=)
#undef CUTIDY_ASSIGNING
#undef CUTIDY_ON_MATRICES
#define CUTIDY_WITH_SMALL(op)                                                                      \
  template <class T, int Rows, int Columns>                                                        \
  MatExpr operator op(const Mat &a, const Matx<T, Rows, Columns> &b);                              \
  template <class T, int Rows, int Columns>                                                        \
  MatExpr operator op(const Matx<T, Rows, Columns> &a, const Mat &b);
CUTIDY_WITH_SMALL(*)
CUTIDY_WITH_SMALL(/)
#undef CUTIDY_WITH_SMALL
template <class T, int Rows, int Columns>
const Mat &operator*=(const Mat &a, const Matx<T, Rows, Columns> &b);
template <class T, int Rows, int Columns>
const Mat &operator/=(const Mat &a, const Matx<T, Rows, Columns> &b);
CUTIDY_FUNCTIONS(MatExpr, (const Mat &a), operator-, operator~, abs)
CUTIDY_FUNCTIONS(MatExpr, (const Mat &a, const Mat &b), min, max)
CUTIDY_FUNCTIONS(MatExpr, (const Mat &a, double b), min, max)
std::ostream &operator<<(std::ostream &out, const Mat &matrix);
std::ostream &operator<<(std::ostream &out, const MatSize &size);
} // namespace cv
