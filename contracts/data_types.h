#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace cutidy::contracts {

/// A floating-point `cudaDataType`, by which a library is told what a `void *` points to.
struct DataType {
  std::int64_t code = 0;
  std::string_view name;   ///< "CUDA_C_32F"
  std::string_view scalar; ///< "float"
};

std::optional<DataType> dataTypeOf(std::int64_t code);

/// The bytes in an element of the type with this code. `term` is "cudaSize", "ncclSize",
/// "mpiSize" or "cvSize". Empty for an unknown code, and for a type that is smaller than a byte.
std::optional<std::int64_t> sizeOfType(std::string_view term, std::int64_t code);

/// The same for one of MPI's predefined types, by its name ("MPI_FLOAT") or by that of the variable
/// which stands for it in Open MPI ("ompi_mpi_float").
std::optional<std::int64_t> sizeOfMpiType(std::string_view name);

} // namespace cutidy::contracts
