#pragma once

#include "report/finding.h"
#include "runtime/protocol/event.h"

#include <cstdint>
#include <optional>
#include <string>

namespace llvm {
class DWARFContext;
} // namespace llvm

namespace cutidy::tool {

/// The stack or static variable that holds some address.
struct Variable {
  std::string name;
  std::string type; ///< Empty without debug information.
  report::Location declaration;
  std::uint64_t size = 0;
  std::uint64_t offset = 0; ///< The address's offset within the variable.
  /// A pointer starts at `offset`, and is not an element of an array of pointers.
  bool pointerAtOffset = false;
  /// The variable is a pointer or a `std::vector`, so `&v` is unlikely to be the intended buffer.
  bool isPointer = false;
  bool isOnDevice = false; ///< It is the host side of a `__device__` or `__constant__` variable.

  bool mayShareItsPlace = false; ///< Before its first use, its stack slot may hold a temporary.

  [[nodiscard]] std::uint64_t room() const { return size - offset; }
};

bool isOptimised(llvm::DWARFContext &debugInfo, std::uint64_t instruction);

/// The local variable of `frame` that holds `address`. `callersStackPointer` is the frame's
/// canonical frame address (CFA).
std::optional<Variable> findLocal(llvm::DWARFContext &debugInfo, const runtime::Frame &frame,
                                  std::uint64_t callersStackPointer, std::uint64_t address);

std::optional<Variable> findGlobal(llvm::DWARFContext &debugInfo, std::uint64_t address);

} // namespace cutidy::tool
