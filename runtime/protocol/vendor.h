#pragma once

#include <string_view>

/// Tells NVIDIA's libraries and our own from the program's, by the name of the file.
namespace cutidy::runtime {

/// Whether a module is the CUDA runtime, the driver, CUPTI or cutidy: one of the layers between the
/// program's CUDA call and the checks.
bool isPlumbing(std::string_view module);

/// Whether a module is a library such as cuBLAS or NPP, which makes CUDA calls of its own.
bool isCudaLibrary(std::string_view module);

} // namespace cutidy::runtime
