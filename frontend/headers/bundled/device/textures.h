// Device code: reading textures and surfaces. Each call can return its value or store it.

#define CUTIDY_TEXTURE(name, ...)                                                                  \
  template <class T>                                                                               \
  __device__ T name(cudaTextureObject_t, __VA_ARGS__);                                             \
  template <class T>                                                                               \
  __device__ void name(T *out, cudaTextureObject_t, __VA_ARGS__);
#define CUTIDY_MIPMAPPED(name, Gradient, ...)                                                      \
  CUTIDY_TEXTURE(name, __VA_ARGS__)                                                                \
  CUTIDY_TEXTURE(name##Lod, __VA_ARGS__, float level)                                              \
  CUTIDY_TEXTURE(name##Grad, __VA_ARGS__, Gradient dx, Gradient dy)
CUTIDY_TEXTURE(tex1Dfetch, int x)
CUTIDY_TEXTURE(tex2Dgather, float x, float y, int channel = 0)
CUTIDY_MIPMAPPED(tex1D, float, float x)
CUTIDY_MIPMAPPED(tex2D, float2, float x, float y)
CUTIDY_MIPMAPPED(tex3D, float4, float x, float y, float z)
CUTIDY_MIPMAPPED(tex1DLayered, float, float x, int layer)
CUTIDY_MIPMAPPED(tex2DLayered, float2, float x, float y, int layer)
CUTIDY_MIPMAPPED(texCubemap, float4, float x, float y, float z)
CUTIDY_MIPMAPPED(texCubemapLayered, float4, float x, float y, float z, int layer)
#undef CUTIDY_MIPMAPPED
#undef CUTIDY_TEXTURE

#define CUTIDY_AT(...)                                                                             \
  cudaSurfaceObject_t, __VA_ARGS__, cudaSurfaceBoundaryMode = cudaBoundaryModeTrap
#define CUTIDY_SURFACE(name, ...)                                                                  \
  template <class T>                                                                               \
  __device__ T name##read(CUTIDY_AT(__VA_ARGS__));                                                 \
  template <class T>                                                                               \
  __device__ void name##read(T *out, CUTIDY_AT(__VA_ARGS__));                                      \
  template <class T>                                                                               \
  __device__ void name##write(T value, CUTIDY_AT(__VA_ARGS__));
CUTIDY_SURFACE(surf1D, int x)
CUTIDY_SURFACE(surf2D, int x, int y)
CUTIDY_SURFACE(surf3D, int x, int y, int z)
CUTIDY_SURFACE(surf1DLayered, int x, int layer)
CUTIDY_SURFACE(surf2DLayered, int x, int y, int layer)
CUTIDY_SURFACE(surfCubemap, int x, int y, int face)
CUTIDY_SURFACE(surfCubemapLayered, int x, int y, int layerAndFace)
#undef CUTIDY_SURFACE
#undef CUTIDY_AT
