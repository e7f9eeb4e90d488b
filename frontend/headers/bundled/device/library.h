// Device code: the parts of the C library and of the runtime that it may call, and the mathematics
// that Clang leaves to a toolkit.

extern "C" {
__device__ int printf(const char *format, ...);
__device__ void *malloc(size_t bytes) __attribute__((nothrow, malloc));
__device__ void free(void *data) __attribute__((nothrow));
__device__ void __assert_fail(const char *condition, const char *file, unsigned line,
                              const char *function);

__device__ void *cudaGetParameterBuffer(size_t alignment, size_t bytes);
__device__ cudaError_t cudaLaunchDevice(void *kernel, void *parameters, dim3 grid, dim3 block,
                                        unsigned shared, cudaStream_t stream);
__device__ cudaError_t cudaGetLastError();
__device__ cudaError_t cudaPeekAtLastError();
__device__ const char *cudaGetErrorString(cudaError_t status);
__device__ cudaError_t cudaGetDevice(int *device);
__device__ cudaError_t cudaMalloc(void **out, size_t bytes);
__device__ cudaError_t cudaFree(void *data);
__device__ cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
__device__ cudaError_t cudaStreamDestroy(cudaStream_t stream);
__device__ void cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned value);
__device__ void cudaGridDependencySynchronize();
__device__ void cudaTriggerProgrammaticLaunchCompletion();
}
#define cudaStreamTailLaunch ((cudaStream_t)3)
#define cudaStreamFireAndForget ((cudaStream_t)4)

namespace std {
__device__ void *malloc(size_t bytes);
__device__ void free(void *data);
} // namespace std

#define CUTIDY_EXTREMES(Result, A, B)                                                              \
  __device__ Result min(A a, B b);                                                                 \
  __device__ Result max(A a, B b);
#define CUTIDY_MIXED(Wide, Other)                                                                  \
  CUTIDY_EXTREMES(Wide, Wide, Wide)                                                                \
  CUTIDY_EXTREMES(Wide, Wide, Other)                                                               \
  CUTIDY_EXTREMES(Wide, Other, Wide)
CUTIDY_MIXED(unsigned, int)
CUTIDY_MIXED(unsigned long, long)
CUTIDY_MIXED(unsigned long long, long long)
CUTIDY_MIXED(double, float)
CUTIDY_EXTREMES(long, long, long)
CUTIDY_EXTREMES(long long, long long, long long)
CUTIDY_EXTREMES(float, float, float)
#undef CUTIDY_MIXED
#undef CUTIDY_EXTREMES

// nvcc gives these to host code too. As templates they yield to a C library that has them.
#define CUTIDY_ON_HOST(name)                                                                       \
  template <class = void>                                                                          \
  double name(double x);                                                                           \
  template <class = void>                                                                          \
  float name##f(float x);
CUTIDY_ON_HOST(rsqrt)
CUTIDY_ON_HOST(rcbrt)
CUTIDY_ON_HOST(sinpi)
CUTIDY_ON_HOST(cospi)
CUTIDY_ON_HOST(erfinv)
CUTIDY_ON_HOST(erfcinv)
CUTIDY_ON_HOST(erfcx)
CUTIDY_ON_HOST(normcdf)
CUTIDY_ON_HOST(normcdfinv)
#undef CUTIDY_ON_HOST
__device__ float rsqrt(float x);
__device__ float exp10(float x);
__device__ void sincos(float x, float *sine, float *cosine);

__device__ unsigned __isGlobal(const void *address);
__device__ unsigned __isShared(const void *address);
__device__ unsigned __isConstant(const void *address);
__device__ unsigned __isLocal(const void *address);
__device__ size_t __cvta_generic_to_global(const void *address);
__device__ size_t __cvta_generic_to_shared(const void *address);
__device__ void *__cvta_shared_to_generic(size_t address);

#define CUTIDY_DOT_PRODUCTS(T, Bytes, Halves)                                                      \
  __device__ T __dp4a(T a, T b, T sum);                                                            \
  __device__ T __dp4a(Bytes a, Bytes b, T sum);                                                    \
  __device__ T __dp2a_lo(T a, T b, T sum);                                                         \
  __device__ T __dp2a_hi(T a, T b, T sum);                                                         \
  __device__ T __dp2a_lo(Halves a, Bytes b, T sum);                                                \
  __device__ T __dp2a_hi(Halves a, Bytes b, T sum);
CUTIDY_DOT_PRODUCTS(int, char4, short2)
CUTIDY_DOT_PRODUCTS(unsigned, uchar4, ushort2)
#undef CUTIDY_DOT_PRODUCTS
