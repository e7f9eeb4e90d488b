// Stands in for CUDPP where it is not installed.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef size_t CUDPPHandle;
typedef enum {
  CUDPP_SUCCESS,
  CUDPP_ERROR_INVALID_HANDLE,
  CUDPP_ERROR_ILLEGAL_CONFIGURATION,
  CUDPP_ERROR_UNKNOWN = 9999
} CUDPPResult;
typedef enum {
  CUDPP_OPTION_FORWARD = 1,
  CUDPP_OPTION_BACKWARD = 2,
  CUDPP_OPTION_EXCLUSIVE = 4,
  CUDPP_OPTION_INCLUSIVE = 8,
  CUDPP_OPTION_KEYS_ONLY = 32,
  CUDPP_OPTION_KEY_VALUE_PAIRS = 64
} CUDPPOption;
typedef enum {
  CUDPP_CHAR,
  CUDPP_UCHAR,
  CUDPP_INT,
  CUDPP_UINT,
  CUDPP_FLOAT,
  CUDPP_DOUBLE
} CUDPPDatatype;
typedef enum { CUDPP_ADD, CUDPP_MULTIPLY, CUDPP_MIN, CUDPP_MAX } CUDPPOperator;
typedef enum {
  CUDPP_SCAN,
  CUDPP_SEGMENTED_SCAN,
  CUDPP_COMPACT,
  CUDPP_REDUCE,
  CUDPP_SORT_RADIX
} CUDPPAlgorithm;
typedef struct CUDPPConfiguration {
  CUDPPAlgorithm algorithm;
  CUDPPOperator op;
  CUDPPDatatype datatype;
  unsigned int options;
} CUDPPConfiguration;

CUDPPResult cudppCreate(CUDPPHandle *library);
CUDPPResult cudppDestroy(CUDPPHandle library);
CUDPPResult cudppPlan(CUDPPHandle library, CUDPPHandle *plan, CUDPPConfiguration configuration,
                      size_t count, size_t rows, size_t pitch);
CUDPPResult cudppDestroyPlan(CUDPPHandle plan);
CUDPPResult cudppScan(CUDPPHandle plan, void *out, const void *in, size_t count);
CUDPPResult cudppMultiScan(CUDPPHandle plan, void *out, const void *in, size_t count, size_t rows);
CUDPPResult cudppSegmentedScan(CUDPPHandle plan, void *out, const void *in,
                               const unsigned int *flags, size_t count);
CUDPPResult cudppReduce(CUDPPHandle plan, void *out, const void *in, size_t count);
CUDPPResult cudppCompact(CUDPPHandle plan, void *out, size_t *kept, const void *in,
                         const unsigned int *valid, size_t count);
CUDPPResult cudppRadixSort(CUDPPHandle plan, void *keys, void *values, size_t count);

#ifdef __cplusplus
}
// Version 1 had no handle for the library.
CUDPPResult cudppPlan(CUDPPHandle *plan, CUDPPConfiguration configuration, size_t count,
                      size_t rows, size_t pitch);
#endif
