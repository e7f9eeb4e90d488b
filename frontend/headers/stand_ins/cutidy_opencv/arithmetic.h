// The functions of OpenCV's core module that compute with arrays.
#pragma once

#include "mat.h"

namespace cv {
enum BorderTypes {
  BORDER_CONSTANT,
  BORDER_REPLICATE,
  BORDER_REFLECT,
  BORDER_WRAP,
  BORDER_REFLECT_101,
  BORDER_TRANSPARENT,
  BORDER_REFLECT101 = 4,
  BORDER_DEFAULT = 4,
  BORDER_ISOLATED = 16
};
enum NormTypes { NORM_INF = 1, NORM_L1, NORM_L2 = 4, NORM_L2SQR, NORM_HAMMING, NORM_MINMAX = 32 };
enum CmpTypes { CMP_EQ, CMP_GT, CMP_GE, CMP_LT, CMP_LE, CMP_NE };
enum DecompTypes { DECOMP_LU, DECOMP_SVD, DECOMP_EIG, DECOMP_CHOLESKY, DECOMP_QR };
enum RotateFlags { ROTATE_90_CLOCKWISE, ROTATE_180, ROTATE_90_COUNTERCLOCKWISE };
enum ReduceTypes { REDUCE_SUM, REDUCE_AVG, REDUCE_MAX, REDUCE_MIN };
enum DftFlags {
  DFT_INVERSE = 1,
  DFT_SCALE,
  DFT_ROWS = 4,
  DFT_COMPLEX_OUTPUT = 16,
  DFT_REAL_OUTPUT = 32
};

CUTIDY_FUNCTIONS(void,
                 (InputArray a, InputArray b, OutputArray to, InputArray mask = noArray(),
                  int type = -1),
                 add, subtract)
CUTIDY_FUNCTIONS(void,
                 (InputArray a, InputArray b, OutputArray to, double scale = 1, int type = -1),
                 multiply, divide)
CUTIDY_FUNCTIONS(void, (InputArray a, InputArray b, OutputArray to, InputArray mask = noArray()),
                 bitwise_and, bitwise_or, bitwise_xor)
CUTIDY_FUNCTIONS(void, (InputArray a, InputArray b, OutputArray to), absdiff, min, max, magnitude,
                 hconcat, vconcat, LUT)
CUTIDY_FUNCTIONS(void, (InputArray from, OutputArray to), sqrt, exp, log, transpose, findNonZero,
                 merge, split, hconcat, vconcat)
CUTIDY_FUNCTIONS(void, (InputArray from, OutputArray to, int how), flip, rotate, extractChannel)
CUTIDY_FUNCTIONS(void, (InputArray from, OutputArray to, InputArray matrix), transform,
                 perspectiveTransform)
CUTIDY_FUNCTIONS(void, (InputArray from, OutputArray to, int flags = 0, int rows = 0), dft, idft)
CUTIDY_FUNCTIONS(void, (InputOutputArray to, InputArray a, InputArray b), randu, randn)
void bitwise_not(InputArray from, OutputArray to, InputArray mask = noArray());
void addWeighted(InputArray a, double alpha, InputArray b, double beta, double gamma,
                 OutputArray to, int type = -1);
void convertScaleAbs(InputArray from, OutputArray to, double alpha = 1, double beta = 0);
void compare(InputArray a, InputArray b, OutputArray to, int how);
void inRange(InputArray from, InputArray low, InputArray high, OutputArray to);
void pow(InputArray from, double power, OutputArray to);
void cartToPolar(InputArray x, InputArray y, OutputArray length, OutputArray angle,
                 bool degrees = false);
void split(const Mat &from, Mat *channels);
void merge(const Mat *channels, size_t count, OutputArray to);
void reduce(InputArray from, OutputArray to, int dim, int how, int type = -1);
void copyMakeBorder(InputArray from, OutputArray to, int top, int bottom, int left, int right,
                    int border, const Scalar &value = Scalar());
void normalize(InputArray from, InputOutputArray to, double alpha = 1, double beta = 0,
               int norm = NORM_L2, int type = -1, InputArray mask = noArray());
double norm(InputArray a, int norm = NORM_L2, InputArray mask = noArray());
double norm(InputArray a, InputArray b, int norm = NORM_L2, InputArray mask = noArray());
double PSNR(InputArray a, InputArray b, double range = 255);
double determinant(InputArray matrix);
double invert(InputArray from, OutputArray to, int method = DECOMP_LU);
bool solve(InputArray a, InputArray b, OutputArray to, int method = DECOMP_LU);
Scalar sum(InputArray from);
Scalar mean(InputArray from, InputArray mask = noArray());
void meanStdDev(InputArray from, OutputArray mean, OutputArray deviation,
                InputArray mask = noArray());
int countNonZero(InputArray from);
int getOptimalDFTSize(int size);
void minMaxLoc(InputArray from, double *least, double *most = 0, Point *atLeast = 0,
               Point *atMost = 0, InputArray mask = noArray());
void minMaxIdx(InputArray from, double *least, double *most = 0, int *atLeast = 0, int *atMost = 0,
               InputArray mask = noArray());
} // namespace cv
