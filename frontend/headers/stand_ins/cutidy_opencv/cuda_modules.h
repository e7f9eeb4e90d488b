// The everyday functions of OpenCV's optional modules for CUDA. The core's declarations come first,
// whether ours or the real ones.
#pragma once

#include "../cutidy_each.h"

#define CUTIDY_STREAM Stream &stream = Stream::Null()
namespace cv::cuda {
CUTIDY_FUNCTIONS(void,
                 (InputArray a, InputArray b, OutputArray to, InputArray mask = noArray(),
                  int type = -1, CUTIDY_STREAM),
                 add, subtract)
CUTIDY_FUNCTIONS(void,
                 (InputArray a, InputArray b, OutputArray to, double scale = 1, int type = -1,
                  CUTIDY_STREAM),
                 multiply, divide)
CUTIDY_FUNCTIONS(void,
                 (InputArray a, InputArray b, OutputArray to, InputArray mask = noArray(),
                  CUTIDY_STREAM),
                 bitwise_and, bitwise_or, bitwise_xor)
CUTIDY_FUNCTIONS(void, (InputArray a, InputArray b, OutputArray to, CUTIDY_STREAM), absdiff, min,
                 max, magnitude)
CUTIDY_FUNCTIONS(void, (InputArray from, OutputArray to, CUTIDY_STREAM), abs, sqr, sqrt, exp, log,
                 transpose, equalizeHist, calcHist, pyrDown, pyrUp)
void bitwise_not(InputArray from, OutputArray to, InputArray mask = noArray(), CUTIDY_STREAM);
void addWeighted(InputArray a, double alpha, InputArray b, double beta, double gamma,
                 OutputArray to, int type = -1, CUTIDY_STREAM);
double threshold(InputArray from, OutputArray to, double limit, double most, int type,
                 CUTIDY_STREAM);
void flip(InputArray from, OutputArray to, int how, CUTIDY_STREAM);
void split(InputArray from, GpuMat *channels, CUTIDY_STREAM);
void split(InputArray from, std::vector<GpuMat> &channels, CUTIDY_STREAM);
void merge(const GpuMat *channels, size_t count, OutputArray to, CUTIDY_STREAM);
void merge(const std::vector<GpuMat> &channels, OutputArray to, CUTIDY_STREAM);
void copyMakeBorder(InputArray from, OutputArray to, int top, int bottom, int left, int right,
                    int border, Scalar value = Scalar(), CUTIDY_STREAM);
void normalize(InputArray from, OutputArray to, double alpha, double beta, int norm, int type,
               InputArray mask = noArray(), CUTIDY_STREAM);
Scalar sum(InputArray from, InputArray mask = noArray());
void minMax(InputArray from, double *least, double *most, InputArray mask = noArray());
int countNonZero(InputArray from);

void cvtColor(InputArray from, OutputArray to, int code, int channels = 0, CUTIDY_STREAM);
void resize(InputArray from, OutputArray to, Size size, double fx = 0, double fy = 0,
            int interpolation = 1, CUTIDY_STREAM);
CUTIDY_FUNCTIONS(void,
                 (InputArray from, OutputArray to, InputArray matrix, Size size, int flags = 1,
                  int border = 0, Scalar value = Scalar(), CUTIDY_STREAM),
                 warpAffine, warpPerspective)
void remap(InputArray from, OutputArray to, InputArray x, InputArray y, int interpolation,
           int border = 0, Scalar value = Scalar(), CUTIDY_STREAM);

class Filter {
public:
  virtual void apply(InputArray from, OutputArray to, CUTIDY_STREAM) = 0;
};
Ptr<Filter> createGaussianFilter(int fromType, int toType, Size size, double sigmaX,
                                 double sigmaY = 0, int rowBorder = 4, int columnBorder = -1);
Ptr<Filter> createBoxFilter(int fromType, int toType, Size size, Point anchor = Point(-1, -1),
                            int border = 4, Scalar value = Scalar());
Ptr<Filter> createSobelFilter(int fromType, int toType, int dx, int dy, int size = 3,
                              double scale = 1, int rowBorder = 4, int columnBorder = -1);
Ptr<Filter> createMorphologyFilter(int operation, int type, InputArray kernel,
                                   Point anchor = Point(-1, -1), int times = 1);
} // namespace cv::cuda
#undef CUTIDY_STREAM
