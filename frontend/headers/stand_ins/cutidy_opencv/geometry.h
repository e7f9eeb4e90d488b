// OpenCV's small values: vectors, points, sizes and rectangles. Constructors that only keep their
// arguments have bodies, because the sizes of images pass through them.
#pragma once

#include "basics.h"

namespace cv {
template <class T, int Rows, int Columns>
class Matx {
public:
  enum { rows = Rows, cols = Columns, channels = Rows * Columns };
  typedef T value_type;
  Matx();
  template <class... Rest>
  Matx(T a, T b, Rest... rest);
  explicit Matx(const T *values);
  static Matx zeros();
  static Matx eye();
  Matx<T, Columns, Rows> t() const;
  Matx<T, Columns, Rows> inv(int method = 0, bool *ok = nullptr) const;
  T dot(const Matx &other) const;
  T &operator()(int row, int column);
  const T &operator()(int row, int column) const;
  T &operator()(int index);
  const T &operator()(int index) const;

  T val[Rows * Columns];
};
template <class T, int N>
class Vec : public Matx<T, N, 1> {
public:
  Vec();
  Vec(T first);
  template <class... Rest>
  Vec(T a, T b, Rest... rest);
  explicit Vec(const T *values);
  Vec(const Matx<T, N, 1> &column);
  static Vec all(T value);
  Vec mul(const Vec &other) const;
  Vec cross(const Vec &other) const;
  template <class U>
  operator Vec<U, N>() const;
  T &operator[](int index);
  const T &operator[](int index) const;
};
#define CUTIDY_VECTORS(letter, T)                                                                  \
  typedef Vec<T, 2> Vec2##letter;                                                                  \
  typedef Vec<T, 3> Vec3##letter;                                                                  \
  typedef Vec<T, 4> Vec4##letter;
CUTIDY_VECTORS(b, uchar)
CUTIDY_VECTORS(s, short)
CUTIDY_VECTORS(w, ushort)
CUTIDY_VECTORS(i, int)
CUTIDY_VECTORS(f, float)
CUTIDY_VECTORS(d, double)
#undef CUTIDY_VECTORS
#define CUTIDY_MATRICES(rows, columns)                                                             \
  typedef Matx<float, rows, columns> Matx##rows##columns##f;                                       \
  typedef Matx<double, rows, columns> Matx##rows##columns##d;
CUTIDY_MATRICES(2, 2)
CUTIDY_MATRICES(2, 3)
CUTIDY_MATRICES(3, 1)
CUTIDY_MATRICES(3, 3)
CUTIDY_MATRICES(3, 4)
CUTIDY_MATRICES(4, 4)
#undef CUTIDY_MATRICES
template <class T, int Rows, int Inner, int Columns>
Matx<T, Rows, Columns> operator*(const Matx<T, Rows, Inner> &a, const Matx<T, Inner, Columns> &b);

template <class T>
class Scalar_ : public Vec<T, 4> {
public:
  Scalar_();
  Scalar_(T a);
  Scalar_(T a, T b, T c = 0, T d = 0);
  template <class U, int N>
  Scalar_(const Vec<U, N> &values);
  static Scalar_ all(T value);
};
typedef Scalar_<double> Scalar;
#define CV_RGB(r, g, b) cv::Scalar((b), (g), (r), 0)

template <class T>
class Size_;
template <class T>
class Rect_;
template <class T>
class Point_ {
public:
  constexpr Point_() : x(0), y(0) {}
  constexpr Point_(T x, T y) : x(x), y(y) {}
  Point_(const Size_<T> &size);
  Point_(const Vec<T, 2> &values);
  template <class U>
  operator Point_<U>() const;
  T dot(const Point_ &other) const;
  double cross(const Point_ &other) const;
  bool inside(const Rect_<T> &area) const;
  T x, y;
};
template <class T>
class Point3_ {
public:
  Point3_();
  Point3_(T x, T y, T z);
  Point3_(const Vec<T, 3> &values);
  template <class U>
  operator Point3_<U>() const;
  operator Vec<T, 3>() const;
  T dot(const Point3_ &other) const;
  Point3_ cross(const Point3_ &other) const;
  T x, y, z;
};
template <class T>
class Size_ {
public:
  constexpr Size_() : width(0), height(0) {}
  constexpr Size_(T width, T height) : width(width), height(height) {}
  Size_(const Point_<T> &corner);
  template <class U>
  operator Size_<U>() const;
  constexpr T area() const { return width * height; }
  bool empty() const;
  T width, height;
};
template <class T>
class Rect_ {
public:
  constexpr Rect_() : x(0), y(0), width(0), height(0) {}
  constexpr Rect_(T x, T y, T width, T height) : x(x), y(y), width(width), height(height) {}
  Rect_(const Point_<T> &corner, const Size_<T> &size);
  Rect_(const Point_<T> &corner, const Point_<T> &opposite);
  template <class U>
  operator Rect_<U>() const;
  CUTIDY_CONST_METHODS(Point_<T>, (), tl, br)
  Size_<T> size() const;
  T area() const;
  bool empty() const;
  template <class U>
  bool contains(const Point_<U> &point) const;
  T x, y, width, height;
};
typedef Point_<int> Point2i, Point;
typedef Point_<float> Point2f;
typedef Point_<double> Point2d;
typedef Point3_<int> Point3i;
typedef Point3_<float> Point3f;
typedef Point3_<double> Point3d;
typedef Size_<int> Size2i, Size;
typedef Size_<float> Size2f;
typedef Size_<double> Size2d;
typedef Rect_<int> Rect2i, Rect;
typedef Rect_<float> Rect2f;
typedef Rect_<double> Rect2d;

#define CUTIDY_BINARY(Value, Other, op)                                                            \
  CUTIDY_HEAD Value operator op(const Value &a, Other b);                                          \
  CUTIDY_HEAD Value &operator op## = (Value & a, Other b);
#define CUTIDY_COMPARABLE(Value)                                                                   \
  CUTIDY_HEAD bool operator==(const Value &a, const Value &b);                                     \
  CUTIDY_HEAD bool operator!=(const Value &a, const Value &b);                                     \
  CUTIDY_HEAD std::ostream &operator<<(std::ostream &out, const Value &value);
#define CUTIDY_LINEAR(Value)                                                                       \
  CUTIDY_COMPARABLE(Value)                                                                         \
  CUTIDY_EACH(CUTIDY_BINARY, Value, const Value &, +, -)                                           \
  CUTIDY_EACH(CUTIDY_BINARY, Value, double, *, /)                                                  \
  CUTIDY_HEAD Value operator*(double a, const Value &b);                                           \
  CUTIDY_HEAD Value operator-(const Value &a);
#define CUTIDY_HEAD template <class T>
CUTIDY_LINEAR(Point_<T>)
CUTIDY_LINEAR(Point3_<T>)
CUTIDY_LINEAR(Size_<T>)
CUTIDY_LINEAR(Scalar_<T>)
CUTIDY_COMPARABLE(Rect_<T>)
CUTIDY_EACH(CUTIDY_BINARY, Rect_<T>, const Rect_<T> &, &, |)
CUTIDY_EACH(CUTIDY_BINARY, Rect_<T>, const Point_<T> &, +, -)
CUTIDY_EACH(CUTIDY_BINARY, Rect_<T>, const Size_<T> &, +, -)
CUTIDY_HEAD double norm(const Point_<T> &point);
CUTIDY_HEAD double norm(const Point3_<T> &point);
#undef CUTIDY_HEAD
#undef CUTIDY_LINEAR
#undef CUTIDY_COMPARABLE
#undef CUTIDY_BINARY

#define CUTIDY_ON_VECTORS(Other, op)                                                               \
  template <class T, int N>                                                                        \
  Vec<T, N> operator op(const Vec<T, N> &a, CUTIDY_UNWRAP Other b);                                \
  template <class T, int N>                                                                        \
  Vec<T, N> &operator op## = (Vec<T, N> & a, CUTIDY_UNWRAP Other b);
CUTIDY_ON_VECTORS((const Vec<T, N> &), +)
CUTIDY_ON_VECTORS((const Vec<T, N> &), -)
CUTIDY_ON_VECTORS((double), *)
CUTIDY_ON_VECTORS((double), /)
#undef CUTIDY_ON_VECTORS
template <class T, int N>
Vec<T, N> operator*(double a, const Vec<T, N> &b);
template <class T, int Rows, int Columns>
bool operator==(const Matx<T, Rows, Columns> &a, const Matx<T, Rows, Columns> &b);
template <class T, int Rows, int Columns>
bool operator!=(const Matx<T, Rows, Columns> &a, const Matx<T, Rows, Columns> &b);
template <class T, int Rows, int Columns>
std::ostream &operator<<(std::ostream &out, const Matx<T, Rows, Columns> &values);

class Range {
public:
  Range();
  Range(int start, int end);
  static Range all();
  int size() const;
  int start, end;
};
class RotatedRect {
public:
  RotatedRect();
  RotatedRect(const Point2f &center, const Size2f &size, float angle);
  void points(Point2f corners[]) const;
  Rect boundingRect() const;
  Point2f center;
  Size2f size;
  float angle;
};
class KeyPoint {
public:
  KeyPoint();
  KeyPoint(Point2f point, float size, float angle = -1, float response = 0, int octave = 0,
           int class_id = -1);
  KeyPoint(float x, float y, float size, float angle = -1, float response = 0, int octave = 0,
           int class_id = -1);
  Point2f pt;
  float size, angle, response;
  int octave, class_id;
};
class DMatch {
public:
  DMatch();
  DMatch(int query, int train, float distance);
  bool operator<(const DMatch &other) const;
  int queryIdx, trainIdx, imgIdx;
  float distance;
};
} // namespace cv
