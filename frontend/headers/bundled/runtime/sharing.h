// The runtime API: what is shared with other processes and with graphics APIs.

#define cudaIpcMemLazyEnablePeerAccess 1
#define cudaExternalMemoryDedicated 1
#define CUDA_IPC_HANDLE_SIZE 64

typedef struct cudaIpcMemHandle_st {
  char reserved[CUDA_IPC_HANDLE_SIZE];
} cudaIpcMemHandle_t;
typedef struct cudaIpcEventHandle_st {
  char reserved[CUDA_IPC_HANDLE_SIZE];
} cudaIpcEventHandle_t;
cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *handle, void *data);
cudaError_t cudaIpcOpenMemHandle(void **out, cudaIpcMemHandle_t handle, unsigned flags);
cudaError_t cudaIpcCloseMemHandle(void *data);
cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *handle, cudaEvent_t event);
cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *event, cudaIpcEventHandle_t handle);

struct cudaMemPoolPtrExportData {
  unsigned char reserved[64];
};
cudaError_t cudaMemPoolExportPointer(struct cudaMemPoolPtrExportData *out, void *data);
cudaError_t cudaMemPoolImportPointer(void **out, cudaMemPool_t pool,
                                     struct cudaMemPoolPtrExportData *exported);
cudaError_t cudaMemPoolExportToShareableHandle(void *handle, cudaMemPool_t pool,
                                               enum cudaMemAllocationHandleType type,
                                               unsigned flags);
cudaError_t cudaMemPoolImportFromShareableHandle(cudaMemPool_t *pool, void *handle,
                                                 enum cudaMemAllocationHandleType type,
                                                 unsigned flags);

typedef struct cudaGraphicsResource *cudaGraphicsResource_t;
enum cudaGraphicsRegisterFlags {
  cudaGraphicsRegisterFlagsNone,
  cudaGraphicsRegisterFlagsReadOnly,
  cudaGraphicsRegisterFlagsWriteDiscard,
  cudaGraphicsRegisterFlagsSurfaceLoadStore = 4,
  cudaGraphicsRegisterFlagsTextureGather = 8
};
enum cudaGraphicsMapFlags {
  cudaGraphicsMapFlagsNone,
  cudaGraphicsMapFlagsReadOnly,
  cudaGraphicsMapFlagsWriteDiscard
};
cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t *resources, CUTIDY_STREAM);
cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t *resources, CUTIDY_STREAM);
cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource);
cudaError_t cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t resource, unsigned flags);
cudaError_t cudaGraphicsResourceGetMappedPointer(void **out, size_t *bytes,
                                                 cudaGraphicsResource_t resource);
cudaError_t cudaGraphicsSubResourceGetMappedArray(cudaArray_t *out, cudaGraphicsResource_t resource,
                                                  unsigned index, unsigned level);

#define CUTIDY_OS_HANDLE(nvSciName)                                                                \
  union {                                                                                          \
    int fd;                                                                                        \
    struct {                                                                                       \
      void *handle;                                                                                \
      const void *name;                                                                            \
    } win32;                                                                                       \
    const void *nvSciName;                                                                         \
  } handle

typedef struct CUexternalMemory_st *cudaExternalMemory_t;
enum cudaExternalMemoryHandleType {
  cudaExternalMemoryHandleTypeOpaqueFd = 1,
  cudaExternalMemoryHandleTypeOpaqueWin32,
  cudaExternalMemoryHandleTypeOpaqueWin32Kmt,
  cudaExternalMemoryHandleTypeD3D12Heap,
  cudaExternalMemoryHandleTypeD3D12Resource,
  cudaExternalMemoryHandleTypeD3D11Resource,
  cudaExternalMemoryHandleTypeD3D11ResourceKmt,
  cudaExternalMemoryHandleTypeNvSciBuf
};
struct cudaExternalMemoryHandleDesc {
  enum cudaExternalMemoryHandleType type;
  CUTIDY_OS_HANDLE(nvSciBufObject);
  unsigned long long size;
  unsigned flags, reserved[16];
};
struct cudaExternalMemoryBufferDesc {
  unsigned long long offset, size;
  unsigned flags, reserved[16];
};
struct cudaExternalMemoryMipmappedArrayDesc {
  unsigned long long offset;
  struct cudaChannelFormatDesc formatDesc;
  struct cudaExtent extent;
  unsigned flags, numLevels, reserved[16];
};
cudaError_t cudaImportExternalMemory(cudaExternalMemory_t *out,
                                     const struct cudaExternalMemoryHandleDesc *source);
cudaError_t cudaExternalMemoryGetMappedBuffer(void **out, cudaExternalMemory_t memory,
                                              const struct cudaExternalMemoryBufferDesc *part);
cudaError_t
cudaExternalMemoryGetMappedMipmappedArray(cudaMipmappedArray_t *out, cudaExternalMemory_t memory,
                                          const struct cudaExternalMemoryMipmappedArrayDesc *part);
cudaError_t cudaDestroyExternalMemory(cudaExternalMemory_t memory);

typedef struct CUexternalSemaphore_st *cudaExternalSemaphore_t;
enum cudaExternalSemaphoreHandleType {
  cudaExternalSemaphoreHandleTypeOpaqueFd = 1,
  cudaExternalSemaphoreHandleTypeOpaqueWin32,
  cudaExternalSemaphoreHandleTypeOpaqueWin32Kmt,
  cudaExternalSemaphoreHandleTypeD3D12Fence,
  cudaExternalSemaphoreHandleTypeD3D11Fence,
  cudaExternalSemaphoreHandleTypeNvSciSync,
  cudaExternalSemaphoreHandleTypeKeyedMutex,
  cudaExternalSemaphoreHandleTypeKeyedMutexKmt,
  cudaExternalSemaphoreHandleTypeTimelineSemaphoreFd,
  cudaExternalSemaphoreHandleTypeTimelineSemaphoreWin32
};
struct cudaExternalSemaphoreHandleDesc {
  enum cudaExternalSemaphoreHandleType type;
  CUTIDY_OS_HANDLE(nvSciSyncObj);
  unsigned flags, reserved[16];
};
#undef CUTIDY_OS_HANDLE
#define CUTIDY_SEMAPHORE_STEP(name, spare, ...)                                                    \
  struct name {                                                                                    \
    struct {                                                                                       \
      struct {                                                                                     \
        unsigned long long value;                                                                  \
      } fence;                                                                                     \
      union {                                                                                      \
        void *fence;                                                                               \
      } nvSciSync;                                                                                 \
      struct {                                                                                     \
        __VA_ARGS__;                                                                               \
      } keyedMutex;                                                                                \
      unsigned reserved[spare];                                                                    \
    } params;                                                                                      \
    unsigned flags, reserved[16];                                                                  \
  };
CUTIDY_SEMAPHORE_STEP(cudaExternalSemaphoreSignalParams, 12, unsigned long long key)
CUTIDY_SEMAPHORE_STEP(cudaExternalSemaphoreWaitParams, 10, unsigned long long key;
                      unsigned timeoutMs)
#undef CUTIDY_SEMAPHORE_STEP
cudaError_t cudaImportExternalSemaphore(cudaExternalSemaphore_t *out,
                                        const struct cudaExternalSemaphoreHandleDesc *source);
cudaError_t cudaSignalExternalSemaphoresAsync(const cudaExternalSemaphore_t *semaphores,
                                              const struct cudaExternalSemaphoreSignalParams *steps,
                                              unsigned count, CUTIDY_STREAM);
cudaError_t cudaWaitExternalSemaphoresAsync(const cudaExternalSemaphore_t *semaphores,
                                            const struct cudaExternalSemaphoreWaitParams *steps,
                                            unsigned count, CUTIDY_STREAM);
cudaError_t cudaDestroyExternalSemaphore(cudaExternalSemaphore_t semaphore);
