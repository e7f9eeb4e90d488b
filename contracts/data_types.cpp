#include "contracts/data_types.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <span>
#include <string>

namespace cutidy::contracts {

std::optional<DataType> dataTypeOf(std::int64_t code) {
  constexpr auto types = std::to_array<DataType>({{0, "CUDA_R_32F", "float"},
                                                  {1, "CUDA_R_64F", "double"},
                                                  {2, "CUDA_R_16F", "__half"},
                                                  {4, "CUDA_C_32F", "float"},
                                                  {5, "CUDA_C_64F", "double"},
                                                  {6, "CUDA_C_16F", "__half"},
                                                  {14, "CUDA_R_16BF", "__nv_bfloat16"},
                                                  {15, "CUDA_C_16BF", "__nv_bfloat16"}});
  const auto *found = std::ranges::find(types, code, &DataType::code);
  return found != types.end() ? std::optional(*found) : std::nullopt;
}

std::optional<std::int64_t> sizeOfType(std::string_view term, std::int64_t code) {
  // MPICH's predefined types have this top byte, and their size in the second lowest.
  if (term == "mpiSize")
    return code >> 24 == 0x4c ? std::optional((code >> 8) & 0xff) : std::nullopt;
  // OpenCV's types have a depth in their low three bits, and then the number of channels less one.
  if (term == "cvSize") {
    static constexpr std::array<std::uint8_t, 8> ofDepth = {1, 1, 2, 2, 4, 4, 8, 2};
    return code >= 0 ? std::optional(ofDepth.at(code % 8) * (code / 8 % 512 + 1)) : std::nullopt;
  }
  static constexpr std::array<std::uint8_t, 31> ofCuda = {4, 8, 2, 1,  8, 16, 4, 2, 1, 2, 4,
                                                          8, 4, 8, 2,  4, 0,  0, 0, 0, 2, 4,
                                                          2, 4, 8, 16, 8, 16, 1, 1, 1};
  static constexpr std::array<std::uint8_t, 12> ofNccl = {1, 1, 4, 4, 8, 8, 2, 4, 8, 2, 1, 1};
  using Sizes = std::span<const std::uint8_t>;
  const Sizes sizes = term == "ncclSize" ? Sizes(ofNccl) : Sizes(ofCuda);
  if (code < 0 || code >= std::ssize(sizes) || sizes[code] == 0)
    return std::nullopt;
  return sizes[code];
}

std::optional<std::int64_t> sizeOfMpiType(std::string_view name) {
  static const std::map<std::string, std::int64_t> sizes = {{"byte", 1},
                                                            {"char", 1},
                                                            {"signed_char", 1},
                                                            {"unsigned_char", 1},
                                                            {"int8_t", 1},
                                                            {"uint8_t", 1},
                                                            {"c_bool", 1},
                                                            {"short", 2},
                                                            {"unsigned_short", 2},
                                                            {"int16_t", 2},
                                                            {"uint16_t", 2},
                                                            {"int", 4},
                                                            {"unsigned", 4},
                                                            {"int32_t", 4},
                                                            {"uint32_t", 4},
                                                            {"float", 4},
                                                            {"long", 8},
                                                            {"unsigned_long", 8},
                                                            {"long_long", 8},
                                                            {"long_long_int", 8},
                                                            {"unsigned_long_long", 8},
                                                            {"int64_t", 8},
                                                            {"uint64_t", 8},
                                                            {"double", 8},
                                                            {"c_float_complex", 8},
                                                            {"c_double_complex", 16}};
  std::string lower;
  std::ranges::transform(name, std::back_inserter(lower),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  for (const std::string_view prefix : {"mpi_", "ompi_mpi_"})
    if (lower.starts_with(prefix))
      if (const auto found = sizes.find(lower.substr(prefix.size())); found != sizes.end())
        return found->second;
  return std::nullopt;
}

} // namespace cutidy::contracts
