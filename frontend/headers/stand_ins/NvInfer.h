// Stands in for TensorRT, with the forms of releases 7, 8 and 10 together. No virtual function is
// `noexcept`, so that an override may be or not, and those that some release lacks are not pure.
#pragma once
#define NV_INFER_H

#include "NvInferVersion.h"
#include "cutidy_tensorrt/builder.h"
#include "cutidy_tensorrt/plugins.h"
#include "cutidy_tensorrt/runtime.h"
