// The commonest NPP functions, each given to CUTIDY_NPP(name, parameters...). A size query takes
// `void *`, because its result is an `int` in some releases and a `size_t` in others.
#pragma clang system_header

#define CUTIDY_SIGNAL_REDUCTION(op, t)                                                             \
  CUTIDY_NPP(npps##op##_##t, const Npp##t *source, size_t length, Npp##t *result, Npp8u *scratch)  \
  CUTIDY_NPP(npps##op##GetBufferSize_##t, size_t length, void *size)
#define CUTIDY_SIGNAL_ARITHMETIC(op, t)                                                            \
  CUTIDY_NPP(npps##op##_##t, const Npp##t *left, const Npp##t *right, Npp##t *to, size_t length)   \
  CUTIDY_NPP(npps##op##C_##t, const Npp##t *source, Npp##t value, Npp##t *to, size_t length)
#define CUTIDY_SIGNAL(t)                                                                           \
  CUTIDY_SIGNAL_REDUCTION(Sum, t)                                                                  \
  CUTIDY_SIGNAL_REDUCTION(Mean, t)                                                                 \
  CUTIDY_SIGNAL_REDUCTION(StdDev, t)                                                               \
  CUTIDY_SIGNAL_REDUCTION(Min, t)                                                                  \
  CUTIDY_SIGNAL_REDUCTION(Max, t)                                                                  \
  CUTIDY_SIGNAL_ARITHMETIC(Add, t)                                                                 \
  CUTIDY_SIGNAL_ARITHMETIC(Sub, t)                                                                 \
  CUTIDY_SIGNAL_ARITHMETIC(Mul, t)                                                                 \
  CUTIDY_NPP(nppsMinMax_##t, const Npp##t *source, size_t length, Npp##t *min, Npp##t *max,        \
             Npp8u *scratch)                                                                       \
  CUTIDY_NPP(nppsMinMaxGetBufferSize_##t, size_t length, void *size)                               \
  CUTIDY_NPP(nppsDotProd_##t, const Npp##t *left, const Npp##t *right, size_t length,              \
             Npp##t *result, Npp8u *scratch)                                                       \
  CUTIDY_NPP(nppsDotProdGetBufferSize_##t, size_t length, void *size)                              \
  CUTIDY_NPP(nppsSet_##t, Npp##t value, Npp##t *to, size_t length)                                 \
  CUTIDY_NPP(nppsZero_##t, Npp##t *to, size_t length)
CUTIDY_SIGNAL(32f)
CUTIDY_SIGNAL(64f)

#define CUTIDY_IMAGE_REDUCTION(op, t, c, Result)                                                   \
  CUTIDY_NPP(nppi##op##_##t##_##c, const Npp##t *source, int step, NppiSize region,                \
             Npp8u *scratch, Result *result)                                                       \
  CUTIDY_NPP(nppi##op##GetBufferHostSize_##t##_##c, NppiSize region, void *size)
#define CUTIDY_IMAGE_CHANNELS(t, c)                                                                \
  CUTIDY_IMAGE_REDUCTION(Sum, t, c, Npp64f)                                                        \
  CUTIDY_IMAGE_REDUCTION(Mean, t, c, Npp64f)                                                       \
  CUTIDY_IMAGE_REDUCTION(Min, t, c, Npp##t)                                                        \
  CUTIDY_IMAGE_REDUCTION(Max, t, c, Npp##t)                                                        \
  CUTIDY_NPP(nppiCopy_##t##_##c, const Npp##t *source, int sourceStep, Npp##t *to, int toStep,     \
             NppiSize region)                                                                      \
  CUTIDY_NPP(nppiFilterBox_##t##_##c, const Npp##t *source, Npp32s sourceStep, Npp##t *to,         \
             Npp32s toStep, NppiSize region, NppiSize mask, NppiPoint anchor)                      \
  CUTIDY_NPP(nppiResize_##t##_##c, const Npp##t *source, int sourceStep, NppiSize sourceSize,      \
             NppiRect sourceRegion, Npp##t *to, int toStep, NppiSize toSize, NppiRect toRegion,    \
             int interpolation)
#define CUTIDY_IMAGE(t)                                                                            \
  CUTIDY_IMAGE_CHANNELS(t, C1R)                                                                    \
  CUTIDY_IMAGE_CHANNELS(t, C3R)                                                                    \
  CUTIDY_IMAGE_CHANNELS(t, C4R)                                                                    \
  CUTIDY_NPP(nppiSet_##t##_C1R, Npp##t value, Npp##t *to, int step, NppiSize region)               \
  CUTIDY_NPP(nppiMinMax_##t##_C1R, const Npp##t *source, int step, NppiSize region, Npp##t *min,   \
             Npp##t *max, Npp8u *scratch)                                                          \
  CUTIDY_NPP(nppiMinMaxGetBufferHostSize_##t##_C1R, NppiSize region, void *size)                   \
  CUTIDY_NPP(nppiMean_StdDev_##t##_C1R, const Npp##t *source, int step, NppiSize region,           \
             Npp8u *scratch, Npp64f *mean, Npp64f *deviation)                                      \
  CUTIDY_NPP(nppiMeanStdDevGetBufferHostSize_##t##_C1R, NppiSize region, void *size)
CUTIDY_IMAGE(8u)
CUTIDY_IMAGE(16u)
CUTIDY_IMAGE(32f)

#undef CUTIDY_SIGNAL_REDUCTION
#undef CUTIDY_SIGNAL_ARITHMETIC
#undef CUTIDY_SIGNAL
#undef CUTIDY_IMAGE_REDUCTION
#undef CUTIDY_IMAGE_CHANNELS
#undef CUTIDY_IMAGE
#undef CUTIDY_NPP
