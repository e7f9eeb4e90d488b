// OpenCV's everyday functions that transform an image or draw on it.
#pragma once

#include "arithmetic.h"

namespace cv {
enum InterpolationFlags {
  INTER_NEAREST,
  INTER_LINEAR,
  INTER_CUBIC,
  INTER_AREA,
  INTER_LANCZOS4,
  INTER_LINEAR_EXACT,
  WARP_INVERSE_MAP = 16
};
enum ColorConversionCodes {
  COLOR_BGR2BGRA,
  COLOR_BGRA2BGR,
  COLOR_BGR2RGBA,
  COLOR_RGBA2BGR,
  COLOR_BGR2RGB,
  COLOR_BGRA2RGBA,
  COLOR_BGR2GRAY,
  COLOR_RGB2GRAY,
  COLOR_GRAY2BGR,
  COLOR_GRAY2BGRA,
  COLOR_BGRA2GRAY,
  COLOR_RGBA2GRAY,
  COLOR_RGB2RGBA = 0,
  COLOR_RGBA2RGB,
  COLOR_RGB2BGRA,
  COLOR_BGRA2RGB,
  COLOR_RGB2BGR,
  COLOR_RGBA2BGRA,
  COLOR_GRAY2RGB = 8,
  COLOR_GRAY2RGBA,
  COLOR_BGR2YCrCb = 36,
  COLOR_RGB2YCrCb,
  COLOR_YCrCb2BGR,
  COLOR_YCrCb2RGB,
  COLOR_BGR2HSV,
  COLOR_RGB2HSV,
  COLOR_BGR2Lab = 44,
  COLOR_RGB2Lab,
  COLOR_HSV2BGR = 54,
  COLOR_HSV2RGB,
  COLOR_Lab2BGR,
  COLOR_Lab2RGB,
  COLOR_BGR2YUV = 82,
  COLOR_RGB2YUV,
  COLOR_YUV2BGR,
  COLOR_YUV2RGB,
  COLOR_YUV2RGB_NV12 = 90,
  COLOR_YUV2BGR_NV12,
  COLOR_YUV2RGB_I420 = 100,
  COLOR_YUV2BGR_I420,
  COLOR_RGB2YUV_I420 = 127,
  COLOR_BGR2YUV_I420
};
enum ThresholdTypes {
  THRESH_BINARY,
  THRESH_BINARY_INV,
  THRESH_TRUNC,
  THRESH_TOZERO,
  THRESH_TOZERO_INV,
  THRESH_OTSU = 8
};
enum MorphTypes { MORPH_ERODE, MORPH_DILATE, MORPH_OPEN, MORPH_CLOSE, MORPH_GRADIENT };
enum MorphShapes { MORPH_RECT, MORPH_CROSS, MORPH_ELLIPSE };
enum RetrievalModes { RETR_EXTERNAL, RETR_LIST, RETR_CCOMP, RETR_TREE };
enum ContourApproximationModes { CHAIN_APPROX_NONE = 1, CHAIN_APPROX_SIMPLE };
enum LineTypes { FILLED = -1, LINE_4 = 4, LINE_8 = 8, LINE_AA = 16 };
enum HersheyFonts {
  FONT_HERSHEY_SIMPLEX,
  FONT_HERSHEY_PLAIN,
  FONT_HERSHEY_DUPLEX,
  FONT_HERSHEY_COMPLEX,
  FONT_HERSHEY_TRIPLEX,
  FONT_HERSHEY_COMPLEX_SMALL,
  FONT_ITALIC = 16
};
enum ColormapTypes {
  COLORMAP_AUTUMN,
  COLORMAP_BONE,
  COLORMAP_JET,
  COLORMAP_RAINBOW = 4,
  COLORMAP_HSV = 9,
  COLORMAP_HOT = 11,
  COLORMAP_PARULA,
  COLORMAP_MAGMA,
  COLORMAP_INFERNO,
  COLORMAP_PLASMA,
  COLORMAP_VIRIDIS,
  COLORMAP_TURBO = 20
};
enum AlgorithmHint { ALGO_HINT_DEFAULT };

void resize(InputArray from, OutputArray to, Size size, double fx = 0, double fy = 0,
            int interpolation = INTER_LINEAR);
void cvtColor(InputArray from, OutputArray to, int code, int channels = 0,
              AlgorithmHint hint = ALGO_HINT_DEFAULT);
CUTIDY_FUNCTIONS(void,
                 (InputArray from, OutputArray to, InputArray matrix, Size size,
                  int flags = INTER_LINEAR, int border = BORDER_CONSTANT,
                  const Scalar &value = Scalar()),
                 warpAffine, warpPerspective)
void remap(InputArray from, OutputArray to, InputArray x, InputArray y, int interpolation,
           int border = BORDER_CONSTANT, const Scalar &value = Scalar());
CUTIDY_FUNCTIONS(void,
                 (InputArray from, OutputArray to, const Size &size = Size(),
                  int border = BORDER_DEFAULT),
                 pyrDown, pyrUp)
CUTIDY_FUNCTIONS(void, (InputArray from, OutputArray to), invertAffineTransform, equalizeHist)
Mat getRotationMatrix2D(Point2f center, double angle, double scale);
Mat getAffineTransform(InputArray from, InputArray to);
Mat getAffineTransform(const Point2f from[], const Point2f to[]);
Mat getPerspectiveTransform(InputArray from, InputArray to, int method = DECOMP_LU);
Mat getPerspectiveTransform(const Point2f from[], const Point2f to[], int method = DECOMP_LU);
void applyColorMap(InputArray from, OutputArray to, int map);
double threshold(InputArray from, OutputArray to, double limit, double most, int type);

void GaussianBlur(InputArray from, OutputArray to, Size size, double sigmaX, double sigmaY = 0,
                  int border = BORDER_DEFAULT, AlgorithmHint hint = ALGO_HINT_DEFAULT);
void blur(InputArray from, OutputArray to, Size size, Point anchor = Point(-1, -1),
          int border = BORDER_DEFAULT);
void boxFilter(InputArray from, OutputArray to, int depth, Size size, Point anchor = Point(-1, -1),
               bool normalize = true, int border = BORDER_DEFAULT);
void medianBlur(InputArray from, OutputArray to, int size);
void bilateralFilter(InputArray from, OutputArray to, int diameter, double sigmaColor,
                     double sigmaSpace, int border = BORDER_DEFAULT);
void filter2D(InputArray from, OutputArray to, int depth, InputArray kernel,
              Point anchor = Point(-1, -1), double delta = 0, int border = BORDER_DEFAULT);
void Sobel(InputArray from, OutputArray to, int depth, int dx, int dy, int size = 3,
           double scale = 1, double delta = 0, int border = BORDER_DEFAULT);
void Laplacian(InputArray from, OutputArray to, int depth, int size = 1, double scale = 1,
               double delta = 0, int border = BORDER_DEFAULT);
void Canny(InputArray from, OutputArray to, double low, double high, int aperture = 3,
           bool exact = false);
Mat getGaussianKernel(int size, double sigma, int type = CV_64F);
Mat getStructuringElement(int shape, Size size, Point anchor = Point(-1, -1));
CUTIDY_FUNCTIONS(void,
                 (InputArray from, OutputArray to, InputArray kernel, Point anchor = Point(-1, -1),
                  int times = 1, int border = BORDER_CONSTANT, const Scalar &value = Scalar()),
                 erode, dilate)
void morphologyEx(InputArray from, OutputArray to, int operation, InputArray kernel,
                  Point anchor = Point(-1, -1), int times = 1, int border = BORDER_CONSTANT,
                  const Scalar &value = Scalar());

void findContours(InputArray image, OutputArray contours, int mode, int method,
                  Point offset = Point());
void findContours(InputArray image, OutputArray contours, OutputArray hierarchy, int mode,
                  int method, Point offset = Point());
int connectedComponents(InputArray image, OutputArray labels, int connectivity = 8,
                        int type = CV_32S);
void approxPolyDP(InputArray curve, OutputArray to, double epsilon, bool closed);
double arcLength(InputArray curve, bool closed);
double contourArea(InputArray contour, bool oriented = false);
Rect boundingRect(InputArray points);
RotatedRect minAreaRect(InputArray points);
void boxPoints(RotatedRect box, OutputArray points);

#define CUTIDY_PEN const Scalar &color, int thickness = 1, int line = LINE_8, int shift = 0
CUTIDY_FUNCTIONS(void, (InputOutputArray image, Point a, Point b, CUTIDY_PEN), line, rectangle)
void rectangle(InputOutputArray image, Rect area, CUTIDY_PEN);
void circle(InputOutputArray image, Point center, int radius, CUTIDY_PEN);
void ellipse(InputOutputArray image, Point center, Size axes, double angle, double start,
             double end, CUTIDY_PEN);
void arrowedLine(InputOutputArray image, Point a, Point b, CUTIDY_PEN, double tip = 0.1);
void polylines(InputOutputArray image, InputArray points, bool closed, CUTIDY_PEN);
void polylines(InputOutputArray image, const Point *const *points, const int *counts, int contours,
               bool closed, CUTIDY_PEN);
#undef CUTIDY_PEN
void fillPoly(InputOutputArray image, InputArray points, const Scalar &color, int line = LINE_8,
              int shift = 0, Point offset = Point());
void fillPoly(InputOutputArray image, const Point **points, const int *counts, int contours,
              const Scalar &color, int line = LINE_8, int shift = 0, Point offset = Point());
void drawContours(InputOutputArray image, InputArray contours, int index, const Scalar &color,
                  int thickness = 1, int line = LINE_8, InputArray hierarchy = noArray(),
                  int deepest = INT_MAX, Point offset = Point());
void putText(InputOutputArray image, const String &text, Point at, int font, double scale,
             Scalar color, int thickness = 1, int line = LINE_8, bool fromBottom = false);
Size getTextSize(const String &text, int font, double scale, int thickness, int *baseline);

namespace dnn {
#define CUTIDY_BLOB(name, Shape)                                                                   \
  Mat name(InputArray images, double scale = 1, Shape size = Size(), CUTIDY_REST);                 \
  void name(InputArray images, OutputArray blob, double scale = 1, Shape size = Size(),            \
            CUTIDY_REST);
#define CUTIDY_REST                                                                                \
  const Scalar &mean = Scalar(), bool swapRB = false, bool crop = false, int depth = CV_32F
CUTIDY_BLOB(blobFromImage, const Size &)
CUTIDY_BLOB(blobFromImages, Size)
#undef CUTIDY_REST
#undef CUTIDY_BLOB
void NMSBoxes(const std::vector<Rect> &boxes, const std::vector<float> &scores, float leastScore,
              float mostOverlap, std::vector<int> &kept, float eta = 1, int most = 0);
} // namespace dnn
} // namespace cv
