#pragma once

#include <string_view>

/// Tells NVIDIA's libraries and our own from the program's, by the name of the file.
namespace cutidy::runtime {

/// The layers between a CUDA call and the checks: the runtime, the driver, CUPTI and cutidy.
bool isPlumbing(std::string_view module);

/// cuBLAS, NPP and their like, which make CUDA calls of their own.
bool isCudaLibrary(std::string_view module);

} // namespace cutidy::runtime
