// The runtime API: what C++ adds.

// With bodies, since a function that takes a local type must have one. They are never parsed.
#define CUTIDY_TYPED(name, ...)                                                                    \
  template <class T>                                                                               \
  cudaError_t name(__VA_ARGS__) {                                                                  \
    return cudaSuccess;                                                                            \
  }
CUTIDY_TYPED(cudaMalloc, T **out, size_t bytes)
CUTIDY_TYPED(cudaMallocManaged, T **out, size_t bytes, unsigned flags = cudaMemAttachGlobal)
CUTIDY_TYPED(cudaMallocPitch, T **out, size_t *pitch, size_t width, size_t height)
CUTIDY_TYPED(cudaMallocAsync, T **out, size_t bytes, cudaStream_t stream)
CUTIDY_TYPED(cudaMallocAsync, T **out, size_t bytes, cudaMemPool_t pool, cudaStream_t stream)
CUTIDY_TYPED(cudaMallocFromPoolAsync, T **out, size_t bytes, cudaMemPool_t pool,
             cudaStream_t stream)
CUTIDY_TYPED(cudaMallocHost, T **out, size_t bytes, unsigned flags = 0)
CUTIDY_TYPED(cudaHostAlloc, T **out, size_t bytes, unsigned flags)
CUTIDY_TYPED(cudaHostGetDevicePointer, T **out, void *data, unsigned flags)
CUTIDY_TYPED(cudaStreamAttachMemAsync, cudaStream_t stream, T *data, size_t bytes = 0,
             unsigned flags = cudaMemAttachSingle)

CUTIDY_TYPED(cudaMemcpyToSymbol, const T &symbol, const void *from, size_t bytes, size_t offset = 0,
             cudaMemcpyKind kind = cudaMemcpyHostToDevice)
CUTIDY_TYPED(cudaMemcpyToSymbolAsync, const T &symbol, const void *from, size_t bytes,
             size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice, CUTIDY_STREAM)
CUTIDY_TYPED(cudaMemcpyFromSymbol, void *to, const T &symbol, size_t bytes, size_t offset = 0,
             cudaMemcpyKind kind = cudaMemcpyDeviceToHost)
CUTIDY_TYPED(cudaMemcpyFromSymbolAsync, void *to, const T &symbol, size_t bytes, size_t offset = 0,
             cudaMemcpyKind kind = cudaMemcpyDeviceToHost, CUTIDY_STREAM)
CUTIDY_TYPED(cudaGetSymbolAddress, void **out, const T &symbol)
CUTIDY_TYPED(cudaGetSymbolSize, size_t *bytes, const T &symbol)

CUTIDY_TYPED(cudaLaunchKernel, T *kernel, dim3 grid, dim3 block, void **arguments,
             size_t shared = 0, CUTIDY_STREAM)
CUTIDY_TYPED(cudaLaunchCooperativeKernel, T *kernel, dim3 grid, dim3 block, void **arguments,
             size_t shared = 0, CUTIDY_STREAM)
CUTIDY_TYPED(cudaFuncGetAttributes, cudaFuncAttributes *out, T *kernel)
CUTIDY_TYPED(cudaFuncSetAttribute, T *kernel, cudaFuncAttribute which, int value)
CUTIDY_TYPED(cudaFuncSetCacheConfig, T *kernel, cudaFuncCache config)
CUTIDY_TYPED(cudaFuncSetSharedMemConfig, T *kernel, cudaSharedMemConfig config)
CUTIDY_TYPED(cudaOccupancyMaxActiveBlocksPerMultiprocessor, int *blocks, T kernel, int threads,
             size_t shared)
CUTIDY_TYPED(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, int *blocks, T kernel,
             int threads, size_t shared, unsigned flags)
CUTIDY_TYPED(cudaOccupancyMaxPotentialBlockSize, int *blocks, int *threads, T kernel,
             size_t shared = 0, int mostThreads = 0)
CUTIDY_TYPED(cudaOccupancyMaxPotentialBlockSizeWithFlags, int *blocks, int *threads, T kernel,
             size_t shared = 0, int mostThreads = 0, unsigned flags = 0)
CUTIDY_TYPED(cudaOccupancyAvailableDynamicSMemPerBlock, size_t *shared, T *kernel, int blocks,
             int threads)
CUTIDY_TYPED(cudaOccupancyMaxActiveClusters, int *clusters, T *kernel,
             const cudaLaunchConfig_t *config)
CUTIDY_TYPED(cudaOccupancyMaxPotentialClusterSize, int *size, T *kernel,
             const cudaLaunchConfig_t *config)
#undef CUTIDY_TYPED

template <class SharedFor, class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *blocks, int *threads, T kernel,
                                                           SharedFor sharedFor,
                                                           int mostThreads = 0) {
  return cudaSuccess;
}
#if __cplusplus >= 201103L
template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...),
                               Arguments &&...arguments) {
  return cudaSuccess;
}
#endif

cudaError_t cudaMallocHost(void **out, size_t bytes, unsigned flags);
cudaError_t cudaMallocAsync(void **out, size_t bytes, cudaMemPool_t pool, cudaStream_t stream);
cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *out, cudaGraph_t graph, cudaGraphNode_t *faulty,
                                 char *log, size_t capacity);
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t instance, cudaGraph_t graph,
                                cudaGraphNode_t *faulty, cudaGraphExecUpdateResult *result);

template <class T>
cudaChannelFormatDesc cudaCreateChannelDesc();
cudaChannelFormatDesc cudaCreateChannelDescHalf();
cudaChannelFormatDesc cudaCreateChannelDescHalf1();
cudaChannelFormatDesc cudaCreateChannelDescHalf2();
cudaChannelFormatDesc cudaCreateChannelDescHalf4();
