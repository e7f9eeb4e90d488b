#pragma once

#include "analysis/memory/state.h"
#include "contracts/contract.h"

#include <optional>
#include <variant>

/// What the interpreter tells the checks. Pointers in an event are good until it returns.
namespace cutidy::analysis {

/// A pointer that a call is given, and what the call does with it.
struct Operand {
  Value pointer;
  const Object *object = nullptr;         ///< Null where nothing is known.
  const ir::Argument *argument = nullptr; ///< The argument that is or holds the pointer.
  bool isArgument = false;                ///< False for a pointer inside a struct.
  const ir::Type *element = nullptr;      ///< As the caller sees it; of unknown kind for `void`.
  const ir::Type *readAs = nullptr;       ///< As the callee sees it, likewise.
  contracts::Side side = contracts::Side::Any;
  bool reads = false;
  bool writes = false;

  Value bytes; ///< Of one row, if `strided`.
  const ir::Argument *bytesArgument = nullptr;
  bool strided = false;
  Polynomial rows = 1;
  Value pitch;
  const ir::Argument *pitchArgument = nullptr;

  [[nodiscard]] contracts::Space space() const {
    return object != nullptr ? object->space : contracts::Space::Unknown;
  }
};

/// Host code reads or writes through a pointer. Sent only for memory that CUDA has to do with.
struct HostAccess {
  Value pointer;
  const Object *object = nullptr;
  bool writes = false;
  ir::Name text;
  ir::Name callee; ///< The library function that does it, if any.
};

struct Allocation {
  const contracts::Contract *contract = nullptr;
  std::optional<Operand> out; ///< Where the new pointer goes, unless it is returned.
  const ir::Type *element = nullptr;
  Value bytes; ///< Of one row, if `pitched`.
  const ir::Argument *bytesArgument = nullptr;
  bool pitched = false;
};

/// A copy, a memset or a library call.
struct Transfer {
  const contracts::Contract *contract = nullptr;
  llvm::SmallVector<Operand, 2> operands;
  bool isCopy = false;
  bool isFill = false;
  std::optional<contracts::CopyKind> kind;
  const ir::Argument *kindArgument = nullptr;

  /// The far end of a copy, or null.
  [[nodiscard]] const Operand *opposite(const Operand &operand) const {
    if (!isCopy || operands.size() != 2)
      return nullptr;
    return &operand == &operands.front() ? &operands.back() : &operands.front();
  }
};

struct Launch {
  const Routine *kernel = nullptr; ///< Null where its body is not known.
  ir::Name name;
  llvm::SmallVector<Operand, 4> pointers;
};

using Event = std::variant<HostAccess, Allocation, Transfer, Launch>;

/// The moment of an event.
struct Path {
  const State &state;
  Site site;
  const ir::Instruction &instruction;
};

class Observer {
public:
  virtual ~Observer() = default;

  virtual void observe(const Event &event, const Path &path) = 0;
  /// Every path that reaches the instruction has now been observed.
  virtual void endStep(llvm::ArrayRef<State> states) = 0;
  /// A pass over a loop may rest on a guess, and is taken back if that proves wrong.
  [[nodiscard]] virtual std::size_t mark() const = 0;
  virtual void rollBack(std::size_t mark) = 0;
};

} // namespace cutidy::analysis
