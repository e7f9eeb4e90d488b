#pragma once

#include "analysis/link/tree.h"
#include "driver/inspect/pointer_targets.h"

#include <llvm/ADT/DenseMap.h>

namespace cutidy::driver {

/// Where to find a pointer once an instruction has run.
struct Probe {
  ir::Register reg = 0;
  bool isAddress = false; ///< The register holds the pointer's address.
  /// The probe reads `p` before a call such as `f(&p)`. It is used only if nothing is known about
  /// `p` after the call.
  bool isFallback = false;
};

struct Probes {
  llvm::DenseMap<const ir::Instruction *, Probe> at;
  std::string expression;
  bool isDeclaration = false;
  /// The functions that contain the probed instructions.
  llvm::SetVector<const ir::Function *> functions;

  void add(const ir::Function &function, const ir::Instruction &instruction, Probe probe) {
    functions.insert(&function);
    at[&instruction] = probe;
  }
};

/// The instructions that a mention of a pointer stands for; for a declaration, all its uses.
Probes placeProbes(const analysis::Tree &tree, const Mention &mention);

} // namespace cutidy::driver
