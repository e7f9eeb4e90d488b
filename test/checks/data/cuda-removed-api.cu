#include <cutil.h> // expect
#include <cudpp/cudpp.h> // expect
#include <cuda_runtime.h>
#include <npp.h>

namespace own {
inline void cudaThreadExit() {}
}

void oldWait() { cudaThreadSynchronize(); } // expect
void newWait() { cudaDeviceSynchronize(); }
void ownFunction() { own::cudaThreadExit(); }
void oldQuery(int *size) { nppsReductionGetBufferSize_32f(10, size); } // expect
void withoutContext(float *d, float *sum, Npp8u *scratch) { nppsSum_32f(d, 10, sum, scratch); } // expect
void withContext(float *d, float *sum, Npp8u *scratch, NppStreamContext context) {
  nppsSum_32f_Ctx(d, 10, sum, scratch, context);
}
#if CUDART_VERSION < 4000
void skipped() { cudaThreadExit(); }
#endif
