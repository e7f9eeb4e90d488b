// Stands in for TensorRT's version. Release 8 has both the calls that 10 dropped and most that it
// kept.
#pragma once

#define NV_TENSORRT_MAJOR 8
#define NV_TENSORRT_MINOR 6
#define NV_TENSORRT_PATCH 1
#define NV_TENSORRT_BUILD 6
