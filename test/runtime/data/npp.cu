// NPP's reductions, which need a GPU.

#include "../../../fixtures/npp_context.h"
#include "scenario.h"

#include <npp.h>
#include <vector>

constexpr NppiSize size{1003, 517};
constexpr size_t length = size.width * size.height;

template <class T>
T *varied() {
  std::vector<T> values(length);
  for (size_t i = 0; i < length; ++i)
    values[i] = static_cast<T>(static_cast<T>(i * 2654435761U % 65521) / (T(0.5) > 0 ? 7 : 1));
  T *copy = onDevice<T>(length);
  cudaMemcpy(copy, values.data(), length * sizeof(T), up);
  return copy;
}

SCENARIO(scratchForAnotherFunction) {
  const NppStreamContext context = defaultNppContext();
  size_t bytes = 0;
  (bad ? nppsMaxGetBufferSize_32f_Ctx : nppsMinMaxGetBufferSize_32f_Ctx)(length, &bytes, context);
  float *results = onDevice<float>(2);
  nppsMinMax_32f_Ctx(varied<float>(), length, results, results + 1, onDevice<Npp8u>(bytes), context); // expect: cuda-scratch-buffer
}

SCENARIO(resultOnTheStack) {
  float sum = 0;
  nppsSum_32f_Ctx(varied<float>(), length, bad ? &sum : onDevice<float>(1), onDevice<Npp8u>(1 << 20), defaultNppContext()); // expect: cuda-host-pointer-on-device
  cudaDeviceSynchronize();
}

SCENARIO(stepInElements) {
  nppiSum_32f_C1R_Ctx(varied<float>(), size.width * (bad ? 1 : 4), size, onDevice<Npp8u>(1 << 20), onDevice<double>(1), defaultNppContext()); // expect: cuda-pitch
}

#define EXTREMES(suffix, T)                                                                        \
  nppsMin_##suffix##_Ctx(varied<T>(), length, onDevice<T>(1), scratch, context);                   \
  nppsMax_##suffix##_Ctx(varied<T>(), length, onDevice<T>(1), scratch, context);                   \
  nppsMinIndx_##suffix##_Ctx(varied<T>(), length, onDevice<T>(1), at, scratch, context);           \
  nppsMaxIndx_##suffix##_Ctx(varied<T>(), length, onDevice<T>(1), at, scratch, context);           \
  RANGE(suffix, T)

#define RANGE(suffix, T)                                                                           \
  nppsMinMax_##suffix##_Ctx(varied<T>(), length, onDevice<T>(1), onDevice<T>(1), scratch, context);\
  nppsMinMaxIndx_##suffix##_Ctx(varied<T>(), length, onDevice<T>(1), at, onDevice<T>(1), at + 1,   \
                                scratch, context);

#define FLOATING(suffix, T)                                                                        \
  nppsSum_##suffix##_Ctx(varied<T>(), length, onDevice<T>(1), scratch, context);                   \
  nppsMean_##suffix##_Ctx(varied<T>(), length, onDevice<T>(1), scratch, context);                  \
  nppsMeanStdDev_##suffix##_Ctx(varied<T>(), length, onDevice<T>(1), onDevice<T>(1), scratch,      \
                                context);                                                          \
  nppsDotProd_##suffix##_Ctx(varied<T>(), varied<T>() + 1, length - 1, onDevice<T>(1), scratch,    \
                             context);                                                             \
  EXTREMES(suffix, T)

#define IMAGE(suffix, T)                                                                           \
  nppiSum_##suffix##_C1R_Ctx(varied<T>(), STEP(T), inner, scratch, wide, context);                 \
  nppiMean_##suffix##_C1R_Ctx(varied<T>(), STEP(T), inner, scratch, wide, context);                \
  nppiMin_##suffix##_C1R_Ctx(varied<T>(), STEP(T), inner, scratch, onDevice<T>(1), context);       \
  nppiMax_##suffix##_C1R_Ctx(varied<T>(), STEP(T), inner, scratch, onDevice<T>(1), context);       \
  nppiMinMax_##suffix##_C1R_Ctx(varied<T>(), STEP(T), inner, onDevice<T>(1), onDevice<T>(1),       \
                                scratch, context);                                                 \
  nppiDotProd_##suffix##64f_C1R_Ctx(varied<T>(), STEP(T), varied<T>() + 1, STEP(T), inner, wide,   \
                                    scratch, context);

#define DEVIATION(suffix, T)                                                                       \
  nppiMean_StdDev_##suffix##_C1R_Ctx(varied<T>(), STEP(T), inner, scratch, wide, wide + 1, context);

#define STEP(T) static_cast<int>(size.width * sizeof(T))

// 68 calls: one of each function that is wrapped.
SCENARIO(everyReduction) {
  const NppStreamContext context = defaultNppContext();
  const NppiSize inner{size.width - 5, size.height};
  Npp8u *scratch = onDevice<Npp8u>(1 << 22);
  int *at = onDevice(2);
  double *wide = onDevice<double>(2);
  FLOATING(32f, float) FLOATING(64f, double) EXTREMES(16s, Npp16s) EXTREMES(32s, Npp32s)
  RANGE(8u, Npp8u) RANGE(16u, Npp16u) RANGE(32u, Npp32u)
  IMAGE(8u, Npp8u) IMAGE(16u, Npp16u) IMAGE(16s, Npp16s) IMAGE(32f, float)
  DEVIATION(8u, Npp8u) DEVIATION(16u, Npp16u) DEVIATION(32f, float)
  nppsDotProd_32f64f_Ctx(varied<float>(), varied<float>(), length, wide, scratch, context);
  nppsDotProd_16s64s_Ctx(varied<Npp16s>(), varied<Npp16s>(), length, onDevice<Npp64s>(1), scratch, context);
  nppiSum_8u64s_C1R_Ctx(varied<Npp8u>(), size.width, {size.width, size.height + bad}, scratch, onDevice<Npp64s>(1), context); // expect: cuda-buffer-overflow
}
