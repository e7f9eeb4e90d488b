// NPP's functions without a stream context, which CUDA 13 dropped, and queries dropped before.
#pragma once
#pragma clang system_header

#if defined(NV_NPPIDEFS_H) || defined(CUTIDY_NPP_STAND_IN)
#ifdef __cplusplus
extern "C" {
#endif

#if CUDART_VERSION >= 13000 || defined(CUTIDY_NPP_STAND_IN)
#define CUTIDY_NPP(name, ...) NppStatus name(__VA_ARGS__);
#include <cutidy_npp_families.h>
NppStatus nppGetStreamContext(NppStreamContext *context);
NppStatus nppSetStream(cudaStream_t stream);
cudaStream_t nppGetStream(void);
#endif

NppStatus nppiReductionGetBufferHostSize_8u_C1R(NppiSize region, int *size);
NppStatus nppiReductionGetBufferHostSize_8u_C4R(NppiSize region, int *size);
NppStatus nppsReductionGetBufferSize_8u(int length, int *size);
NppStatus nppsReductionGetBufferSize_32s(int length, int *size);
NppStatus nppsReductionGetBufferSize_32f(int length, int *size);
NppStatus nppsReductionGetBufferSize_64f(int length, int *size);

#ifdef __cplusplus
}
// The first releases took a hint.
#ifndef CUTIDY_NPP_STAND_IN
#define nppAlgHintNone NPP_ALG_HINT_NONE
#define nppAlgHintFast NPP_ALG_HINT_FAST
#define nppAlgHintAccurate NPP_ALG_HINT_ACCURATE
#endif
NppStatus nppsSum_32f(const Npp32f *source, int length, Npp32f *result, NppHintAlgorithm hint,
                      Npp8u *scratch);
#endif
#endif
