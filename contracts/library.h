#pragma once

#include "contracts/memory.h"

#include <cstdint>
#include <string_view>

/// Which built-in model the analysis uses for a C++ library class or function whose behaviour a
/// contract cannot express.
namespace cutidy::contracts {

enum class Model : std::uint8_t {
  None,
  Followed, ///< Thin enough to lower and run like the project's own code.
  // Classes. A model covers all the methods, and the operators that take an object of the class.
  Vector,
  String,
  Map,
  Cursor, ///< An iterator of a list, a deque or a map.
  UniquePointer,
  SharedPointer,
  Iterator, ///< Wraps a pointer. Its methods are lowered, as for `Followed`.
  ThrustIterator,
  DevicePointer,
  StdFunction,
  Tensor,    ///< A handle to a framework's tensor. Its methods have contracts.
  Described, ///< Contracts refer to its fields.
  Accessor,  ///< A view of a tensor, which begins with a pointer to the elements.
  // Functions.
  Minimum,
  Maximum,
  Swap,
  MakeShared,
  PointerCast,
  Thread,    ///< `std::async`, and the classes of threads.
  Framework, ///< Any other function of a tensor framework.
};

/// The model for a class or function. `name` is qualified, without template arguments or inline
/// namespaces: "std::vector".
Model modelOf(std::string_view name);

/// Whether a qualified name is in one of PyTorch's namespaces.
bool isFrameworkName(std::string_view name);

/// Whether a library function makes the function that it is given callable from Python.
bool registersOperator(std::string_view name);

/// Whether a library function changes PyTorch's current stream.
bool choosesCurrentStream(std::string_view name);

/// The memory that a library class's field always points to, if any. `field` is the class's key, a
/// dot and a name.
Space spaceOfField(std::string_view field);

/// A library function that kernels work out their indices with, or end a thread with.
enum class Intrinsic : std::uint8_t {
  None,
  Minimum,
  Maximum,
  Absolute,
  Multiply,
  Trap,
  RankInBlock,
  RankInGrid,
  ThreadsInBlock,
  ThreadsInGrid,
  ForgetParent, ///< Converts a `thread_block_tile<32, thread_block>` to a `thread_block_tile<32>`.
  RankOfTile,   ///< Which of its parent's tiles such a converted tile is.
  TilesInParent,
};

Intrinsic intrinsicOf(std::string_view name);

/// Whether the function picks a block size for the GPU at hand, so that a program must handle any.
bool suggestsBlockSize(std::string_view name);

/// Whether a method of a modelled class leaves the object's pointer and size as they are, although
/// it may not be `const`. `name` is unqualified.
bool onlyAccesses(std::string_view name);

/// The family of the resource that a pointer to this opaque struct always is, such as "array" for
/// `cudaArray`. Empty for any other type.
std::string_view familyOfHandle(std::string_view pointee);

/// Whether `name` is a CUDA field or enumerator, such as `pageableMemoryAccess`, that a program
/// queries to learn whether the GPU can use `malloc` memory.
bool tellsOfPageableAccess(std::string_view name);

/// Whether `name` is the status by which CUDA says that queued work has not finished yet.
bool meansNotReady(std::string_view name);

/// Whether a function from a system header, which has no contract, may make another device the
/// current one. `cv::cuda::setDevice` does; the C and C++ libraries and NVIDIA's templates do not.
bool maySelectDevice(std::string_view name);

/// Whether a library function's result follows from what the program does, and is no input to it.
/// A witness may pick any result for `std::stoi`, but not for `std::accumulate` or `pow`.
bool followsFromProgram(std::string_view name);

/// Whether a library's function runs on the default stream, or after it, unless it is given
/// another.
bool mayUseDefaultStream(std::string_view name);

/// Whether a library's function ends the program or the call, though its header does not say so.
bool neverReturns(std::string_view name);

/// Whether the function only calculates with numbers, as `log2` and `__builtin_popcount` do.
bool isMathematics(std::string_view name);

/// Whether code may call the function to see if a number is a multiple or a power of another.
bool testsDivisibility(std::string_view name);

/// Whether the threads of a warp or a block must all call the device function, as with a barrier, a
/// shuffle or a vote.
bool isCollective(std::string_view name);

/// Whether a library function may wait for another thread, which may itself have waited for a
/// stream.
bool mayWaitForThread(std::string_view name);

} // namespace cutidy::contracts
