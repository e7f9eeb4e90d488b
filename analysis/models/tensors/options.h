#pragma once

#include "analysis/models/tensors/tensor.h"

namespace cutidy::analysis {

/// What a call asks of the tensor that it makes. Frameworks take these in many forms and orders, so
/// an argument's type decides what it means.
struct TensorOptions {
  Polynomial device = Tensor::unset;
  Polynomial type = Tensor::unset;
  Polynomial pinned = Tensor::unset;
  Polynomial dense = Tensor::unset;
  bool hasFlag = false; ///< A `bool` may be true, as for `non_blocking` or `copy`.

  /// Takes over what the argument sets, if it is an option.
  void add(Machine &machine, State &state, const Meaning &argument);
  void addAll(Machine &machine, State &state, TermReader &reader);
};

/// `value.name`, if the value is a tensor or an option, and otherwise nothing.
std::optional<Value> tensorProperty(Machine &machine, State &state, const Meaning &value,
                                    llvm::StringRef name);

/// The GPU that a tensor goes to if the program names none.
Polynomial currentGpu(State &state);

} // namespace cutidy::analysis
