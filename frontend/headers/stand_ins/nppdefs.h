// Stands in for NPP where it is not installed: its types, allocators and commonest functions.
#pragma once
#define CUTIDY_NPP_STAND_IN

#include <cuda_runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CUTIDY_ELEMENT(t, Type)                                                                    \
  typedef Type Npp##t;                                                                             \
  typedef struct {                                                                                 \
    Type re, im;                                                                                   \
  } Npp##t##c;                                                                                     \
  Npp##t *nppsMalloc_##t(size_t length);                                                           \
  Npp##t##c *nppsMalloc_##t##c(size_t length);                                                     \
  Npp##t *nppiMalloc_##t##_C1(int width, int height, int *step);                                   \
  Npp##t *nppiMalloc_##t##_C2(int width, int height, int *step);                                   \
  Npp##t *nppiMalloc_##t##_C3(int width, int height, int *step);                                   \
  Npp##t *nppiMalloc_##t##_C4(int width, int height, int *step);
CUTIDY_ELEMENT(8u, unsigned char)
CUTIDY_ELEMENT(8s, signed char)
CUTIDY_ELEMENT(16u, unsigned short)
CUTIDY_ELEMENT(16s, short)
CUTIDY_ELEMENT(32u, unsigned int)
CUTIDY_ELEMENT(32s, int)
CUTIDY_ELEMENT(64u, unsigned long long)
CUTIDY_ELEMENT(64s, long long)
CUTIDY_ELEMENT(32f, float)
CUTIDY_ELEMENT(64f, double)
#undef CUTIDY_ELEMENT
void nppiFree(void *image);
void nppsFree(void *signal);

typedef enum { NPP_ERROR = -2, NPP_NO_ERROR = 0, NPP_SUCCESS = 0 } NppStatus;
typedef enum {
  NPPI_INTER_NN = 1,
  NPPI_INTER_LINEAR = 2,
  NPPI_INTER_CUBIC = 4,
  NPPI_INTER_SUPER = 8,
  NPPI_INTER_LANCZOS = 16
} NppiInterpolationMode;
typedef enum {
  NPP_BORDER_NONE,
  NPP_BORDER_CONSTANT,
  NPP_BORDER_REPLICATE,
  NPP_BORDER_WRAP,
  NPP_BORDER_MIRROR
} NppiBorderType;
typedef enum { nppiNormInf, nppiNormL1, nppiNormL2 } NppiNorm;
typedef enum { nppAlgHintNone, nppAlgHintFast, nppAlgHintAccurate } NppHintAlgorithm;

typedef struct {
  int x, y;
} NppiPoint;
typedef struct {
  int width, height;
} NppiSize;
typedef struct {
  int x, y, width, height;
} NppiRect;
typedef struct {
  int major, minor, build;
} NppLibraryVersion;
typedef struct {
  cudaStream_t hStream;
  int nCudaDeviceId;
  int nMultiProcessorCount;
  int nMaxThreadsPerMultiProcessor;
  int nMaxThreadsPerBlock;
  size_t nSharedMemPerBlock;
  int nCudaDevAttrComputeCapabilityMajor;
  int nCudaDevAttrComputeCapabilityMinor;
  unsigned int nStreamFlags;
  int nReserved0;
} NppStreamContext;

const NppLibraryVersion *nppGetLibVersion(void);

#define CUTIDY_NPP(name, ...) NppStatus name##_Ctx(__VA_ARGS__, NppStreamContext context);
#include <cutidy_npp_families.h>

#ifdef __cplusplus
}
#endif
