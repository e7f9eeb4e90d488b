// Wrappers for cuBLAS's most common functions. They check the buffers that each contract names, and
// verify the results of reductions.

#include "runtime/hooks/library.h"

namespace cutidy::runtime {
namespace {

using reduction::operandOf;

constexpr int oldestRelease = 11;

template <class T>
Array vector(int count, const T *data, int stride) {
  return {operandOf(data), 1, static_cast<size_t>(count), static_cast<size_t>(stride) * sizeof(T)};
}

/// Describes a reduction to verify. Empty unless the count and strides are positive, since cuBLAS
/// gives other values special meanings.
template <class T>
std::optional<Reduction> reductionOf(Operation operation, int count, const T *x, int xStride,
                                     const T *y, int yStride, const T *result) {
  if (count <= 0 || xStride <= 0 || yStride <= 0)
    return std::nullopt;
  return Reduction{operation, vector(count, x, xStride), vector(count, y, yStride),
                   operandOf(result)};
}

/// Checks a call and forwards it to the real cuBLAS. The `Wrapper` parameter makes a separate
/// instantiation, and so a separate `static`, for each function.
template <auto Wrapper, class... Arguments>
int forward(const char *name, const std::optional<Reduction> &reduction, Arguments... arguments) {
  static const LibraryFunction function("libcublas.so.", name, signatureOf(Wrapper));
  const auto perform = [&] { return function.as<int(Arguments...)>()(arguments...); };
  Runtime *runtime = function.observer(oldestRelease);
  if (runtime == nullptr)
    return perform();
  const auto packed = pack(arguments...);
  Call call(function.api(), packed.data());
  checkLibraryCall(*runtime, call);
  return performLibraryCall(*runtime, call, reduction, perform);
}

} // namespace

// The macro's argument is a type, and the names are cuBLAS's.
// NOLINTBEGIN(bugprone-macro-parentheses, readability-identifier-naming)

#define FORWARD(name, ...) return forward<name>(#name, __VA_ARGS__)

#define WRAP_ALL(P, T)                                                                             \
  CUTIDY_EXPORT int cublas##P##asum_v2(void *handle, int n, const T *x, int incx, T *result) {     \
    FORWARD(cublas##P##asum_v2, reductionOf(Operation::AbsoluteSum, n, x, incx, x, incx, result),  \
            handle, n, x, incx, result);                                                           \
  }                                                                                                \
  CUTIDY_EXPORT int cublas##P##nrm2_v2(void *handle, int n, const T *x, int incx, T *result) {     \
    FORWARD(cublas##P##nrm2_v2, reductionOf(Operation::Norm, n, x, incx, x, incx, result), handle, \
            n, x, incx, result);                                                                   \
  }                                                                                                \
  CUTIDY_EXPORT int cublas##P##dot_v2(void *handle, int n, const T *x, int incx, const T *y,       \
                                      int incy, T *result) {                                       \
    FORWARD(cublas##P##dot_v2, reductionOf(Operation::Dot, n, x, incx, y, incy, result), handle,   \
            n, x, incx, y, incy, result);                                                          \
  }                                                                                                \
  CUTIDY_EXPORT int cublas##P##axpy_v2(void *handle, int n, const T *alpha, const T *x, int incx,  \
                                       T *y, int incy) {                                           \
    FORWARD(cublas##P##axpy_v2, std::nullopt, handle, n, alpha, x, incx, y, incy);                 \
  }                                                                                                \
  CUTIDY_EXPORT int cublas##P##gemv_v2(void *handle, int op, int m, int n, const T *alpha,         \
                                       const T *a, int lda, const T *x, int incx, const T *beta,   \
                                       T *y, int incy) {                                           \
    FORWARD(cublas##P##gemv_v2, std::nullopt, handle, op, m, n, alpha, a, lda, x, incx, beta, y,   \
            incy);                                                                                 \
  }                                                                                                \
  CUTIDY_EXPORT int cublas##P##gemm_v2(void *handle, int opA, int opB, int m, int n, int k,        \
                                       const T *alpha, const T *a, int lda, const T *b, int ldb,   \
                                       const T *beta, T *c, int ldc) {                             \
    FORWARD(cublas##P##gemm_v2, std::nullopt, handle, opA, opB, m, n, k, alpha, a, lda, b, ldb,    \
            beta, c, ldc);                                                                         \
  }

WRAP_ALL(S, float)
WRAP_ALL(D, double)

// NOLINTEND(bugprone-macro-parentheses, readability-identifier-naming)

} // namespace cutidy::runtime
