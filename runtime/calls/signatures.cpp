#include "runtime/calls/signatures.h"

#include <cuda.h>
#include <cuda_runtime_api.h>

#include <algorithm>

// Deprecated functions are still called.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace cutidy::runtime {

#define FIELD(name)                                                                                \
  Field {                                                                                          \
    #name, offsetof(Struct, name), typeOf<decltype(Struct::name)>()                                \
  }

template <>
std::vector<Field> fieldsOf<cudaExtent>() {
  using Struct = cudaExtent;
  return {FIELD(width), FIELD(height), FIELD(depth)};
}

template <>
std::vector<Field> fieldsOf<cudaPos>() {
  using Struct = cudaPos;
  return {FIELD(x), FIELD(y), FIELD(z)};
}

template <>
std::vector<Field> fieldsOf<cudaPitchedPtr>() {
  using Struct = cudaPitchedPtr;
  return {FIELD(ptr), FIELD(pitch), FIELD(xsize), FIELD(ysize)};
}

template <>
std::vector<Field> fieldsOf<cudaMemcpy3DParms>() {
  using Struct = cudaMemcpy3DParms;
  return {FIELD(srcArray), FIELD(srcPos), FIELD(srcPtr), FIELD(dstArray),
          FIELD(dstPos),   FIELD(dstPtr), FIELD(extent), FIELD(kind)};
}

namespace {

template <class Struct>
std::vector<Field> planeFields() {
  return {FIELD(srcMemoryType), FIELD(srcHost),  FIELD(srcDevice),     FIELD(srcPitch),
          FIELD(srcXInBytes),   FIELD(srcY),     FIELD(dstMemoryType), FIELD(dstHost),
          FIELD(dstDevice),     FIELD(dstPitch), FIELD(dstXInBytes),   FIELD(dstY),
          FIELD(WidthInBytes),  FIELD(Height)};
}

} // namespace

template <>
std::vector<Field> fieldsOf<CUDA_MEMCPY2D>() {
  return planeFields<CUDA_MEMCPY2D>();
}

template <>
std::vector<Field> fieldsOf<CUDA_MEMCPY3D>() {
  using Struct = CUDA_MEMCPY3D;
  std::vector<Field> fields = planeFields<Struct>();
  fields.insert(fields.end(),
                {FIELD(srcZ), FIELD(srcHeight), FIELD(dstZ), FIELD(dstHeight), FIELD(Depth)});
  return fields;
}

namespace {

struct Entry {
  std::string_view name;
  Signature (*signature)();
};

template <class Function>
Signature signatureOfType() {
  return signatureOf(static_cast<Function *>(nullptr));
}

#define API(name)                                                                                  \
  Entry {                                                                                          \
    #name, signatureOfType<decltype(name)>                                                         \
  }

constexpr std::array entries = {
    API(cudaFree),
    API(cudaFreeAsync),
    API(cudaFreeHost),
    API(cudaHostAlloc),
    API(cudaHostRegister),
    API(cudaHostUnregister),
    API(cudaMalloc),
    API(cudaMalloc3D),
    API(cudaMallocAsync),
    API(cudaMallocFromPoolAsync),
    API(cudaMallocHost),
    API(cudaMallocManaged),
    API(cudaMallocPitch),
    API(cudaMemcpy),
    API(cudaMemcpy2D),
    API(cudaMemcpy2DAsync),
    API(cudaMemcpy2DFromArray),
    API(cudaMemcpy2DFromArrayAsync),
    API(cudaMemcpy2DToArray),
    API(cudaMemcpy2DToArrayAsync),
    API(cudaMemcpy3D),
    API(cudaMemcpy3DAsync),
    API(cudaMemcpyAsync),
    API(cudaMemcpyFromArray),
    API(cudaMemcpyFromArrayAsync),
    API(cudaMemcpyFromSymbol),
    API(cudaMemcpyFromSymbolAsync),
    API(cudaMemcpyPeer),
    API(cudaMemcpyPeerAsync),
    API(cudaMemcpyToArray),
    API(cudaMemcpyToArrayAsync),
    API(cudaMemcpyToSymbol),
    API(cudaMemcpyToSymbolAsync),
    API(cudaMemset),
    API(cudaMemset2D),
    API(cudaMemset2DAsync),
    API(cudaMemset3D),
    API(cudaMemset3DAsync),
    API(cudaMemsetAsync),

    API(cuMemAlloc),
    API(cuMemAllocAsync),
    API(cuMemAllocFromPoolAsync),
    API(cuMemAllocHost),
    API(cuMemAllocManaged),
    API(cuMemAllocPitch),
    API(cuMemFree),
    API(cuMemFreeAsync),
    API(cuMemFreeHost),
    API(cuMemHostAlloc),
    API(cuMemHostRegister),
    API(cuMemHostUnregister),
    API(cuMemcpy),
    API(cuMemcpy2D),
    API(cuMemcpy2DAsync),
    API(cuMemcpy2DUnaligned),
    API(cuMemcpy3D),
    API(cuMemcpy3DAsync),
    API(cuMemcpyAsync),
    API(cuMemcpyAtoD),
    API(cuMemcpyAtoH),
    API(cuMemcpyAtoHAsync),
    API(cuMemcpyDtoA),
    API(cuMemcpyDtoD),
    API(cuMemcpyDtoDAsync),
    API(cuMemcpyDtoH),
    API(cuMemcpyDtoHAsync),
    API(cuMemcpyHtoA),
    API(cuMemcpyHtoAAsync),
    API(cuMemcpyHtoD),
    API(cuMemcpyHtoDAsync),
    API(cuMemcpyPeer),
    API(cuMemcpyPeerAsync),
    API(cuMemsetD16),
    API(cuMemsetD16Async),
    API(cuMemsetD2D16),
    API(cuMemsetD2D16Async),
    API(cuMemsetD2D32),
    API(cuMemsetD2D32Async),
    API(cuMemsetD2D8),
    API(cuMemsetD2D8Async),
    API(cuMemsetD32),
    API(cuMemsetD32Async),
    API(cuMemsetD8),
    API(cuMemsetD8Async),
};

} // namespace

std::optional<Signature> findSignature(std::string_view plainName) {
  const auto *entry = std::ranges::find(entries, plainName, &Entry::name);
  return entry == entries.end() ? std::nullopt : std::optional(entry->signature());
}

} // namespace cutidy::runtime
