#pragma once

#include "analysis/link/program.h"
#include "checks/pointer_targets.h"

#include <llvm/ADT/DenseMap.h>

namespace cutidy::checks {

/// Where to find a pointer once an instruction has run.
struct Probe {
  ir::Register reg = 0;
  bool isAddress = false; ///< The register holds the pointer's address.
  /// It comes before a call that is given the address, and counts if nothing is known after that.
  bool isFallback = false;
};

struct Probes {
  llvm::DenseMap<const ir::Instruction *, Probe> at;
  std::string expression;
  bool isDeclaration = false;
};

/// The instructions that a mention of a pointer stands for; for a declaration, all its uses.
Probes placeProbes(const analysis::Program &program, const Mention &mention);

} // namespace cutidy::checks
