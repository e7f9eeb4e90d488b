// Texture and surface references, which CUDA 12 dropped.
#pragma once
#pragma clang system_header

#if CUDART_VERSION >= 12000

struct textureReference {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  cudaTextureFilterMode mipmapFilterMode;
};
template <class T, int Shape = 1, cudaTextureReadMode Mode = cudaReadModeElementType>
struct texture : textureReference {};

struct surfaceReference {
  cudaChannelFormatDesc channelDesc;
};
template <class T, int Shape = 1>
struct surface : surfaceReference {};

// Each has forms that take the reference or its address, with or without a format. The reference is
// not constant here, so that binding it counts as a change to it.
#define CUTIDY_BINDERS(Reference)                                                                  \
  template <class Texture>                                                                         \
  cudaError_t cudaBindTexture(size_t *offset, Reference, const void *data, size_t size = ~0U);     \
  template <class Texture, class Format>                                                           \
  cudaError_t cudaBindTexture(size_t *offset, Reference, const void *data, Format, size_t size);   \
  template <class Texture>                                                                         \
  cudaError_t cudaBindTexture(size_t *offset, Reference, const void *data,                         \
                              const cudaChannelFormatDesc &);                                      \
  template <class Texture>                                                                         \
  cudaError_t cudaBindTexture2D(size_t *offset, Reference, const void *data, size_t width,         \
                                size_t height, size_t pitch);                                      \
  template <class Texture, class Format>                                                           \
  cudaError_t cudaBindTexture2D(size_t *offset, Reference, const void *data, Format, size_t width, \
                                size_t height, size_t pitch);                                      \
  template <class Texture>                                                                         \
  cudaError_t cudaBindTextureToArray(Reference, cudaArray_const_t);                                \
  template <class Texture, class Format>                                                           \
  cudaError_t cudaBindTextureToArray(Reference, cudaArray_const_t, Format);                        \
  template <class Texture>                                                                         \
  cudaError_t cudaUnbindTexture(Reference);
CUTIDY_BINDERS(Texture &)
CUTIDY_BINDERS(Texture *)
#undef CUTIDY_BINDERS
template <class Surface>
cudaError_t cudaBindSurfaceToArray(const Surface &, cudaArray_const_t);
template <class Surface, class Format>
cudaError_t cudaBindSurfaceToArray(const Surface &, cudaArray_const_t, Format);

template <class T, cudaTextureReadMode>
struct __cutidy_texel {
  typedef T type;
};
template <class T>
struct __cutidy_texel<T, cudaReadModeNormalizedFloat> {
  typedef float type;
};
template <>
struct __cutidy_texel<uchar4, cudaReadModeNormalizedFloat> {
  typedef float4 type;
};
#define CUTIDY_FETCH(name, ...)                                                                    \
  template <class T, int Shape, cudaTextureReadMode Mode>                                          \
  __device__ typename __cutidy_texel<T, Mode>::type name(const texture<T, Shape, Mode> &,          \
                                                         __VA_ARGS__);
CUTIDY_FETCH(tex1Dfetch, int)
CUTIDY_FETCH(tex1D, float)
CUTIDY_FETCH(tex2D, float, float)
CUTIDY_FETCH(tex3D, float, float, float)
CUTIDY_FETCH(tex2DLayered, float, float, int)
#undef CUTIDY_FETCH

#endif
