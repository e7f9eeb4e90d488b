#pragma once

#include <cstdint>
#include <string_view>

/// What is known of the C++ libraries' classes and functions, beyond what a contract can say.
namespace cutidy::contracts {

enum class Model : std::uint8_t {
  None,
  Followed, ///< Thin enough to lower and run like the project's own code.
  // Classes. A model covers all the methods, and the operators that take an object of the class.
  Vector,
  String,
  UniquePointer,
  SharedPointer,
  Iterator, ///< Wraps a pointer. Its methods are followed.
  ThrustIterator,
  DevicePointer,
  StdFunction,
  // Functions.
  Minimum,
  Maximum,
  Swap,
  MakeShared,
  PointerCast,
};

/// `name` is qualified, without template arguments or inline namespaces: "std::vector".
Model modelOf(std::string_view name);

/// Whether a field or an enumerator of CUDA's tells a program that the GPU can use `malloc` memory.
bool tellsOfPageableAccess(std::string_view name);

} // namespace cutidy::contracts
