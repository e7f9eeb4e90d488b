// Stands in for the runtime's calls that share memory with OpenGL.
#pragma once

#include "cuda_runtime_api.h"

#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif

CUTIDY_BEGIN_C
cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *out, unsigned buffer,
                                         unsigned flags);
cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *out, unsigned image,
                                        unsigned target, unsigned flags);
cudaError_t cudaGLSetGLDevice(int device);
cudaError_t cudaGLRegisterBufferObject(unsigned buffer);
cudaError_t cudaGLUnregisterBufferObject(unsigned buffer);
cudaError_t cudaGLMapBufferObject(void **out, unsigned buffer);
cudaError_t cudaGLUnmapBufferObject(unsigned buffer);
CUTIDY_END_C
