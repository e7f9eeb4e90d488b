// The runtime API: copies and memsets.

enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};
struct cudaMemcpy3DParms {
  cudaArray_t srcArray;
  struct cudaPos srcPos;
  struct cudaPitchedPtr srcPtr;
  cudaArray_t dstArray;
  struct cudaPos dstPos;
  struct cudaPitchedPtr dstPtr;
  struct cudaExtent extent;
  enum cudaMemcpyKind kind;
};
struct cudaMemcpy3DPeerParms {
  cudaArray_t srcArray;
  struct cudaPos srcPos;
  struct cudaPitchedPtr srcPtr;
  int srcDevice;
  cudaArray_t dstArray;
  struct cudaPos dstPos;
  struct cudaPitchedPtr dstPtr;
  int dstDevice;
  struct cudaExtent extent;
};

#define CUTIDY_AND_ASYNC(name, ...)                                                                \
  cudaError_t name(__VA_ARGS__);                                                                   \
  cudaError_t name##Async(__VA_ARGS__, CUTIDY_STREAM);
CUTIDY_AND_ASYNC(cudaMemcpy, void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind)
CUTIDY_AND_ASYNC(cudaMemcpyPeer, void *to, int toDevice, const void *from, int fromDevice,
                 size_t bytes)
CUTIDY_AND_ASYNC(cudaMemcpy2D, void *to, size_t toPitch, const void *from, size_t fromPitch,
                 size_t width, size_t height, enum cudaMemcpyKind kind)
CUTIDY_AND_ASYNC(cudaMemcpy3D, const struct cudaMemcpy3DParms *copy)
CUTIDY_AND_ASYNC(cudaMemcpy3DPeer, const struct cudaMemcpy3DPeerParms *copy)
CUTIDY_AND_ASYNC(cudaMemcpyToArray, cudaArray_t to, size_t x, size_t y, const void *from,
                 size_t bytes, enum cudaMemcpyKind kind)
CUTIDY_AND_ASYNC(cudaMemcpyFromArray, void *to, cudaArray_const_t from, size_t x, size_t y,
                 size_t bytes, enum cudaMemcpyKind kind)
CUTIDY_AND_ASYNC(cudaMemcpy2DToArray, cudaArray_t to, size_t x, size_t y, const void *from,
                 size_t pitch, size_t width, size_t height, enum cudaMemcpyKind kind)
CUTIDY_AND_ASYNC(cudaMemcpy2DFromArray, void *to, size_t pitch, cudaArray_const_t from, size_t x,
                 size_t y, size_t width, size_t height, enum cudaMemcpyKind kind)
CUTIDY_AND_ASYNC(cudaMemset, void *to, int byte, size_t bytes)
CUTIDY_AND_ASYNC(cudaMemset2D, void *to, size_t pitch, int byte, size_t width, size_t height)
CUTIDY_AND_ASYNC(cudaMemset3D, struct cudaPitchedPtr to, int byte, struct cudaExtent extent)
#undef CUTIDY_AND_ASYNC

cudaError_t
cudaMemcpyArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from, size_t fromX,
                       size_t fromY, size_t bytes,
                       enum cudaMemcpyKind kind CUTIDY_DEFAULT(cudaMemcpyDeviceToDevice));
cudaError_t
cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                         size_t fromX, size_t fromY, size_t width, size_t height,
                         enum cudaMemcpyKind kind CUTIDY_DEFAULT(cudaMemcpyDeviceToDevice));

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes,
                               size_t offset CUTIDY_DEFAULT(0),
                               enum cudaMemcpyKind kind CUTIDY_DEFAULT(cudaMemcpyHostToDevice));
cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes,
                                 size_t offset CUTIDY_DEFAULT(0),
                                 enum cudaMemcpyKind kind CUTIDY_DEFAULT(cudaMemcpyDeviceToHost));
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes,
                                    size_t offset, enum cudaMemcpyKind kind, CUTIDY_STREAM);
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      enum cudaMemcpyKind kind, CUTIDY_STREAM);
cudaError_t cudaGetSymbolAddress(void **out, const void *symbol);
cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol);
