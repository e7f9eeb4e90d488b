#pragma once

#include "analysis/machine/machine.h"

namespace cutidy::analysis {

/// The value of a contract's term, for one call on one path.
struct Meaning {
  Value value; ///< The address, if `isPlace`.
  const ir::Type *type = nullptr;
  bool isPlace = false;
  const ir::Argument *argument = nullptr; ///< The argument that the term is based on.
  bool isArgument = false;                ///< Whether the term is just that argument.
};

class TermReader {
public:
  TermReader(Machine &machine, State &state, const ir::Call &call)
      : machine_(machine), program_(machine.program()), state_(state), call_(call),
        first_(call.owner || call.hasPolicy ? 1 : 0) {}

  /// Evaluates a term. For a term that names memory, such as `*p`, it gives the address, where
  /// `value` loads from it. A null term is unknown.
  Meaning place(const contracts::Term *term);
  Meaning value(const contracts::Term *term);
  /// The argument at this position among the contract's parameters.
  Meaning argument(std::size_t position);
  /// A pointer, with what is known of the memory behind it.
  Operand operand(const Meaning &pointer);

private:
  Meaning member(const Meaning &record, llvm::StringRef name);
  static Meaning ownedBy(const Meaning &object);
  Meaning arithmetic(const contracts::Term &term);
  Meaning typeSize(const contracts::Term &term);
  Meaning policyStream();
  [[nodiscard]] const ir::Type *pointee(const ir::Type *type) const;

  Machine &machine_;
  const Program &program_;
  State &state_;
  const ir::Call &call_;
  /// The index of the first argument that the contract counts: it skips `this` or an execution
  /// policy.
  std::size_t first_;
};

} // namespace cutidy::analysis
