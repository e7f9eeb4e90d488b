// Functions that current toolkits have dropped. Declaring one again where it remains is harmless.
#pragma clang system_header

#undef hostNumaMultinodeIpcSupported

#if defined(CUDART_VERSION) && !defined(CUTIDY_REMOVED_API)
#define CUTIDY_REMOVED_API
#ifdef __cplusplus
extern "C" {
#endif

cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value);
cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache config);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *config);

#ifdef __cplusplus
}
#if CUDART_VERSION >= 13000
// These took a device's number where they now take a location.
cudaError_t cudaMemPrefetchAsync(const void *data, size_t size, int device,
                                 cudaStream_t stream = 0);
cudaError_t cudaMemAdvise(const void *data, size_t size, enum cudaMemoryAdvise advice, int device);
#endif
#endif
#endif
