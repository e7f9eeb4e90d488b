#include "contracts/removed.h"

#include "contracts/table.h"

#include <algorithm>
#include <array>

namespace cutidy::contracts {
namespace {

struct Removal {
  std::string_view prefix;
  std::string_view successor;
};

constexpr std::string_view textureObjects = "a texture object, from cudaCreateTextureObject";
constexpr std::string_view ownQuery =
    "the query of the reduction that is run, such as nppsSumGetBufferSize_32f_Ctx";

/// Matched by prefix, in order. The first match wins.
constexpr auto functions = std::to_array<Removal>({
    {"cudaThreadSynchronize", "cudaDeviceSynchronize"},
    {"cudaThreadExit", "cudaDeviceReset"},
    {"cudaThreadSetLimit", "cudaDeviceSetLimit"},
    {"cudaThreadGetLimit", "cudaDeviceGetLimit"},
    {"cudaThreadSetCacheConfig", "cudaDeviceSetCacheConfig"},
    {"cudaThreadGetCacheConfig", "cudaDeviceGetCacheConfig"},
    {"cudaBindTexture", textureObjects},
    {"cudaUnbindTexture", "cudaDestroyTextureObject"},
    {"cudaBindSurfaceToArray", "a surface object, from cudaCreateSurfaceObject"},
    {"nppsReductionGetBufferSize", ownQuery},
    {"nppiReductionGetBufferHostSize",
     "the query of the reduction that is run, such as nppiSumGetBufferHostSize_8u_C1R_Ctx"},
    {"nppGetStreamContext", "an NppStreamContext filled in from cudaGetDeviceProperties"},
    {"nppSetStream", "the hStream of an NppStreamContext"},
    {"nppGetStream", "the hStream of an NppStreamContext"},
    {"cudppScan", "cub::DeviceScan or thrust::exclusive_scan"},
    {"cudppSegmentedScan", "cub::DeviceScan::InclusiveSumByKey"},
    {"cudppReduce", "cub::DeviceReduce or thrust::reduce"},
    {"cudppCompact", "cub::DeviceSelect or thrust::copy_if"},
    {"cudppSort", "cub::DeviceRadixSort or thrust::sort"},
    {"cudppRadixSort", "cub::DeviceRadixSort or thrust::sort"},
});

constexpr auto headers = std::to_array<Removal>({
    {"cutil_math", "helper_math.h from the CUDA samples"},
    {"cutil", "a status check of your own, or helper_cuda.h from the CUDA samples"},
    {"cudpp", "CUB or Thrust, which come with the toolkit"},
});

template <std::size_t N>
std::optional<std::string> lookUp(const std::array<Removal, N> &removals, std::string_view name) {
  const auto *found = std::ranges::find_if(
      removals, [&](const Removal &removal) { return name.starts_with(removal.prefix); });
  return found != removals.end() ? std::optional(std::string(found->successor)) : std::nullopt;
}

} // namespace

std::optional<std::string> successorOfFunction(std::string_view name) {
  if (auto successor = lookUp(functions, name))
    return successor;
  // CUDA 13 kept only the forms of NPP's functions that take a stream context.
  std::string withContext = std::string(name) + "_Ctx";
  if (name.starts_with("npp") && !name.ends_with("_Ctx") && isCudaFunction(withContext))
    return withContext;
  return std::nullopt;
}

std::optional<std::string> successorOfHeader(std::string_view header) {
  return lookUp(headers, header.substr(header.rfind('/') + 1));
}

} // namespace cutidy::contracts
