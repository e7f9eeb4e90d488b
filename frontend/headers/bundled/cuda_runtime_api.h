// Stands in for the runtime's C API where there is no toolkit. It follows CUDA 13.0.
#pragma once

// Programs, and the toolkit's libraries, test these to learn what has been declared.
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __TEXTURE_TYPES_H__
#define __SURFACE_TYPES_H__
#define CUDART_VERSION 13000

#include "../stand_ins/cutidy_linkage.h"
#include "vector_types.h"

#include <limits.h>
#include <stdlib.h>

CUTIDY_BEGIN_C
// Each part uses the types of those before it.
// clang-format off
#include "runtime/status.h"
#include "runtime/device_attributes.h"
#include "runtime/devices.h"
#include "runtime/streams.h"
#include "runtime/memory.h"
#include "runtime/textures.h"
#include "runtime/copies.h"
#include "runtime/launches.h"
#include "runtime/graphs.h"
#include "runtime/sharing.h"
// clang-format on
CUTIDY_END_C
