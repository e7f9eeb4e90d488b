// cuBLAS's routines, for each type of element.

#define CUTIDY_BLAS(name, ...) cublasStatus_t cublas##name(cublasHandle_t, __VA_ARGS__);
// A vector and its step, or a matrix and its leading dimension.
#define CUTIDY_IN(T) const T *, int
#define CUTIDY_OUT(T) T *, int
#define CUTIDY_ANY(Pointer) Pointer, cudaDataType, int
#define CUTIDY_PRODUCT cublasOperation_t, cublasOperation_t, int m, int n, int k
#define CUTIDY_TRIANGLE cublasFillMode_t, cublasOperation_t, cublasDiagType_t

#define CUTIDY_GEMM(X, T)                                                                          \
  CUTIDY_BLAS(X##gemm, CUTIDY_PRODUCT, const T *alpha, CUTIDY_IN(T), CUTIDY_IN(T), const T *beta,  \
              CUTIDY_OUT(T))                                                                       \
  CUTIDY_BLAS(X##gemmBatched, CUTIDY_PRODUCT, const T *alpha, const T *const *, int,               \
              const T *const *, int, const T *beta, T *const *, int, int batches)                  \
  CUTIDY_BLAS(X##gemmStridedBatched, CUTIDY_PRODUCT, const T *alpha, CUTIDY_IN(T), long long,      \
              CUTIDY_IN(T), long long, const T *beta, CUTIDY_OUT(T), long long, int batches)
#define CUTIDY_ROUTINES(X, x, Norm, T, Real)                                                       \
  CUTIDY_BLAS(I##x##amax, int n, CUTIDY_IN(T), int *result)                                        \
  CUTIDY_BLAS(I##x##amin, int n, CUTIDY_IN(T), int *result)                                        \
  CUTIDY_BLAS(Norm##asum, int n, CUTIDY_IN(T), Real *result)                                       \
  CUTIDY_BLAS(Norm##nrm2, int n, CUTIDY_IN(T), Real *result)                                       \
  CUTIDY_BLAS(X##axpy, int n, const T *alpha, CUTIDY_IN(T), CUTIDY_OUT(T))                         \
  CUTIDY_BLAS(X##scal, int n, const T *alpha, CUTIDY_OUT(T))                                       \
  CUTIDY_BLAS(X##copy, int n, CUTIDY_IN(T), CUTIDY_OUT(T))                                         \
  CUTIDY_BLAS(X##swap, int n, CUTIDY_OUT(T), CUTIDY_OUT(T))                                        \
  CUTIDY_BLAS(X##rot, int n, CUTIDY_OUT(T), CUTIDY_OUT(T), const Real *cosine, const T *sine)      \
  CUTIDY_BLAS(X##gemv, cublasOperation_t, int m, int n, const T *alpha, CUTIDY_IN(T),              \
              CUTIDY_IN(T), const T *beta, CUTIDY_OUT(T))                                          \
  CUTIDY_BLAS(X##symv, cublasFillMode_t, int n, const T *alpha, CUTIDY_IN(T), CUTIDY_IN(T),        \
              const T *beta, CUTIDY_OUT(T))                                                        \
  CUTIDY_BLAS(X##syr, cublasFillMode_t, int n, const T *alpha, CUTIDY_IN(T), CUTIDY_OUT(T))        \
  CUTIDY_BLAS(X##trmv, CUTIDY_TRIANGLE, int n, CUTIDY_IN(T), CUTIDY_OUT(T))                        \
  CUTIDY_BLAS(X##trsv, CUTIDY_TRIANGLE, int n, CUTIDY_IN(T), CUTIDY_OUT(T))                        \
  CUTIDY_GEMM(X, T)                                                                                \
  CUTIDY_BLAS(X##symm, cublasSideMode_t, cublasFillMode_t, int m, int n, const T *alpha,           \
              CUTIDY_IN(T), CUTIDY_IN(T), const T *beta, CUTIDY_OUT(T))                            \
  CUTIDY_BLAS(X##syrk, cublasFillMode_t, cublasOperation_t, int n, int k, const T *alpha,          \
              CUTIDY_IN(T), const T *beta, CUTIDY_OUT(T))                                          \
  CUTIDY_BLAS(X##trsm, cublasSideMode_t, CUTIDY_TRIANGLE, int m, int n, const T *alpha,            \
              CUTIDY_IN(T), CUTIDY_OUT(T))                                                         \
  CUTIDY_BLAS(X##trsmBatched, cublasSideMode_t, CUTIDY_TRIANGLE, int m, int n, const T *alpha,     \
              const T *const *, int, T *const *, int, int batches)                                 \
  CUTIDY_BLAS(X##trmm, cublasSideMode_t, CUTIDY_TRIANGLE, int m, int n, const T *alpha,            \
              CUTIDY_IN(T), CUTIDY_IN(T), CUTIDY_OUT(T))                                           \
  CUTIDY_BLAS(X##geam, cublasOperation_t, cublasOperation_t, int m, int n, const T *alpha,         \
              CUTIDY_IN(T), const T *beta, CUTIDY_IN(T), CUTIDY_OUT(T))                            \
  CUTIDY_BLAS(X##dgmm, cublasSideMode_t, int m, int n, CUTIDY_IN(T), CUTIDY_IN(T), CUTIDY_OUT(T))  \
  CUTIDY_BLAS(X##getrfBatched, int n, T *const *, int, int *pivots, int *statuses, int batches)    \
  CUTIDY_BLAS(X##getriBatched, int n, const T *const *, int, const int *pivots, T *const *, int,   \
              int *statuses, int batches)
CUTIDY_ROUTINES(S, s, S, float, float)
CUTIDY_ROUTINES(D, d, D, double, double)
CUTIDY_ROUTINES(C, c, Sc, cuComplex, float)
CUTIDY_ROUTINES(Z, z, Dz, cuDoubleComplex, double)
#ifdef __cplusplus
CUTIDY_GEMM(H, __half)
#endif
#undef CUTIDY_ROUTINES
#undef CUTIDY_GEMM

#define CUTIDY_TWO_VECTORS(X, T, conjugation)                                                      \
  CUTIDY_BLAS(X##dot##conjugation, int n, CUTIDY_IN(T), CUTIDY_IN(T), T *result)                   \
  CUTIDY_BLAS(X##ger##conjugation, int m, int n, const T *alpha, CUTIDY_IN(T), CUTIDY_IN(T),       \
              CUTIDY_OUT(T))
CUTIDY_TWO_VECTORS(S, float, )
CUTIDY_TWO_VECTORS(D, double, )
CUTIDY_TWO_VECTORS(C, cuComplex, u)
CUTIDY_TWO_VECTORS(C, cuComplex, c)
CUTIDY_TWO_VECTORS(Z, cuDoubleComplex, u)
CUTIDY_TWO_VECTORS(Z, cuDoubleComplex, c)
#undef CUTIDY_TWO_VECTORS
CUTIDY_BLAS(Csscal, int n, const float *alpha, CUTIDY_OUT(cuComplex))
CUTIDY_BLAS(Zdscal, int n, const double *alpha, CUTIDY_OUT(cuDoubleComplex))

CUTIDY_BLAS(SgemmEx, CUTIDY_PRODUCT, const float *alpha, CUTIDY_ANY(const void *),
            CUTIDY_ANY(const void *), const float *beta, CUTIDY_ANY(void *))
CUTIDY_BLAS(GemmEx, CUTIDY_PRODUCT, const void *alpha, CUTIDY_ANY(const void *),
            CUTIDY_ANY(const void *), const void *beta, CUTIDY_ANY(void *), cublasComputeType_t,
            cublasGemmAlgo_t)
CUTIDY_BLAS(GemmBatchedEx, CUTIDY_PRODUCT, const void *alpha, CUTIDY_ANY(const void *const *),
            CUTIDY_ANY(const void *const *), const void *beta, CUTIDY_ANY(void *const *),
            int batches, cublasComputeType_t, cublasGemmAlgo_t)
CUTIDY_BLAS(GemmStridedBatchedEx, CUTIDY_PRODUCT, const void *alpha, CUTIDY_ANY(const void *),
            long long, CUTIDY_ANY(const void *), long long, const void *beta, CUTIDY_ANY(void *),
            long long, int batches, cublasComputeType_t, cublasGemmAlgo_t)
