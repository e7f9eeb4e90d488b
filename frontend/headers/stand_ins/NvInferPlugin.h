// Stands in for TensorRT's library of plug-ins.
#pragma once

#include <NvInfer.h>

extern "C" bool initLibNvInferPlugins(void *logger, const char *space);
