#pragma once

#include "analysis/machine/machine.h"

namespace cutidy::analysis {

/// What a contract's term comes to in one call on one path.
struct Meaning {
  Value value; ///< The address, if `isPlace`.
  const ir::Type *type = nullptr;
  bool isPlace = false;
  const ir::Argument *argument = nullptr; ///< That the term starts from.
  bool isArgument = false;                ///< Whether the term is no more than that.
};

/// Where a handle keeps a property.
Value propertyOf(const Value &handle, llvm::StringRef name);

class TermReader {
public:
  TermReader(Machine &machine, State &state, const ir::Call &call)
      : machine_(machine), program_(machine.program()), state_(state), call_(call),
        first_(call.owner || call.hasPolicy ? 1 : 0) {}

  /// Leaves a place unread. A missing term is unknown.
  Meaning place(const contracts::Term *term);
  Meaning value(const contracts::Term *term);
  /// By its position among a row's parameters.
  Meaning argument(std::size_t position);
  /// A pointer, with what is known of the memory behind it.
  Operand operand(const Meaning &pointer);

private:
  Meaning member(const Meaning &record, llvm::StringRef name);
  Meaning arithmetic(const contracts::Term &term);
  [[nodiscard]] const ir::Type *pointee(const ir::Type *type) const;

  Machine &machine_;
  const Program &program_;
  State &state_;
  const ir::Call &call_;
  /// A row has no parameter for `this`, or for an execution policy.
  std::size_t first_;
};

} // namespace cutidy::analysis
