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
  std::uint64_t offset = 0;     ///< Of the address.
  bool pointerAtOffset = false; ///< A pointer starts there that is no array's element.
  bool isPointer = false;  ///< Or a `std::vector`, whose bytes are never what was meant either.
  bool isOnDevice = false; ///< It stands in for a `__device__` or `__constant__` variable.

  bool mayShareItsPlace = false; ///< With a temporary, until it is first used.

  [[nodiscard]] std::uint64_t room() const { return size - offset; }
};

bool isOptimised(llvm::DWARFContext &debugInfo, std::uint64_t instruction);

/// `callersStackPointer` is the frame's canonical frame address.
std::optional<Variable> findLocal(llvm::DWARFContext &debugInfo, const runtime::Frame &frame,
                                  std::uint64_t callersStackPointer, std::uint64_t address);

std::optional<Variable> findGlobal(llvm::DWARFContext &debugInfo, std::uint64_t address);

} // namespace cutidy::tool
