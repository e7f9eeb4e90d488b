#pragma once

#include "frontend/text/branches.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <map>

namespace cutidy::frontend {

/// Macros with the values that `-D` flags would give them. One with no value is to stay undefined.
using Definitions = std::map<std::string, std::string>;

struct MacroState {
  enum class Kind : std::uint8_t {
    Open,      ///< It is undefined or 0, and a `-D` flag can change that.
    Switch,    ///< The project defines it as 0 or 1, or with no value.
    Settled,   ///< It is defined in another way, so a test of it is taken to pass.
    OffLimits, ///< It must not be defined, as for another platform.
  };

  Kind kind = Kind::Open;
  /// For a switch: the values that it can have, each with the definitions that lead to it.
  std::map<unsigned, Definitions> settings;
};

/// The definitions that are needed for `branches[index]` and the branches around it to be
/// compiled. `nullopt` if no flags are known to do that.
std::optional<Definitions>
definitionsToEnter(llvm::ArrayRef<Branch> branches, std::size_t index,
                   llvm::function_ref<MacroState(llvm::StringRef)> stateOf);

} // namespace cutidy::frontend
