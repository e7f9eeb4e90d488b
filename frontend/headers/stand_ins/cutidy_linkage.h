// What lets one declaration serve C and C++.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
#define CUTIDY_BEGIN_C extern "C" {
#define CUTIDY_END_C }
#define CUTIDY_DEFAULT(value) = value
#else
#define CUTIDY_BEGIN_C
#define CUTIDY_END_C
#define CUTIDY_DEFAULT(value)
#endif

// The runtime and the driver share this type, and either may come first.
#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
  char bytes[16];
} CUuuid;
#endif
