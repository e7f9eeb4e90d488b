// Stands in for OpenCV's headers.
#include <opencv2/core/version.hpp>

#ifndef __cplusplus
// The C API is not covered.
#elif defined(CUTIDY_OPENCV_IS_MISSING)
#include <cutidy_opencv/cuda.h>
#include <cutidy_opencv/cuda_modules.h>
#include <cutidy_opencv/files.h>
#include <cutidy_opencv/images.h>
#include <cutidy_opencv/older_names.h>
#elif !defined(CV_VERSION_EPOCH)
// Most builds of OpenCV leave out the modules for CUDA.
#include <opencv2/core.hpp>
#include <opencv2/core/cuda.hpp>
#ifndef HAVE_OPENCV_CUDAARITHM
#include <cutidy_opencv/cuda_modules.h>
#endif
#endif
