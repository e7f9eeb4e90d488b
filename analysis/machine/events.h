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
  bool accumulates = false; ///< It is added to before anything else writes it.
  bool isUsed = true;       ///< False for a kernel's argument that is not known to be dereferenced.
  bool isRestrict = false;
  bool isContainers = false; ///< The pointer is the one inside a vector.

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

/// Host code or a kernel uses elements of memory that `isSizedInDoubt`, up to byte `end`.
struct Indexing {
  const Object *object = nullptr;
  Polynomial end;
  ir::Name text;
  ir::Name kernel; ///< Empty for host code.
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
  Value fillValue;
  const ir::Argument *fillArgument = nullptr;
  std::int64_t fillBytes = 1;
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
  /// The pointers among its arguments, then those that it reads out of structs and tables.
  llvm::SmallVector<Operand, 4> pointers;
  /// Arguments that it cannot use on the device, each with the reason.
  llvm::SmallVector<std::pair<Operand, const char *>, 0> unusable;
  std::array<Polynomial, 3> grid{Polynomial::unknown(), Polynomial::unknown(),
                                 Polynomial::unknown()};
  std::array<Polynomial, 3> block = grid;
  Polynomial sharedBytes = Polynomial::unknown();
  Polynomial sharedNeeded; ///< At least; zero if it is not known to use any.
  ir::Span sharedArray;
};

/// Memory is released, or a handle destroyed.
struct Release {
  Value pointer;
  const Object *object = nullptr;
  std::string_view family;
  std::string_view callee;
  ir::Name text;
  ir::Name parameter; ///< As in `ir::Argument`.
};

/// A CUDA call is given memory or a handle that has been released.
struct StaleUse {
  const Object *object = nullptr;
  ir::Name callee;
  ir::Name text;
};

/// Nothing points to a resource any more.
struct Abandonment {
  ObjectId id = 0;
  const Object *object = nullptr;
};

/// The host does something that queued work may not have finished with.
struct Race {
  enum class Kind : std::uint8_t { Read, Write, Release, ScopeEnd, Elapsed };
  Kind kind = Kind::Read;
  const Object *object = nullptr;
  const Pending *work = nullptr;
  ir::Name text;
};

struct ScratchUse {
  const contracts::Contract *contract = nullptr;
  Operand buffer;
  std::string_view family;
  Polynomial work;
  Site repeatedQuery; ///< Where a call that was meant to do the work only asks again.
};

/// Two arguments that a contract says must differ, or must agree.
struct Relation {
  const contracts::Contract *contract = nullptr;
  contracts::Verb verb = contracts::Verb::Apart;
  Operand first;
  Operand second;
};

/// A CUDA call where none is allowed.
struct ForbiddenCall {
  enum class Kind : std::uint8_t { InCallback, InForkedChild, AfterMain };
  Kind kind = Kind::InCallback;
  ir::Name callee;
  Site cause;
};

/// Sent once for each file, for checks that need no path.
struct Source {
  const ir::Unit *unit = nullptr;
  llvm::ArrayRef<const Routine *> routines;
};

using Event = std::variant<HostAccess, Indexing, Allocation, Transfer, Launch, Release, StaleUse,
                           Abandonment, Race, ScratchUse, Relation, ForbiddenCall, Source>;

/// The moment of an event.
struct Path {
  const State &state;
  Site site;
  const ir::Instruction &instruction;
};

/// The paths at one instruction, for those who watch the analysis itself.
struct Progress {
  const ir::Instruction &instruction;
  const Frame &frame;
  llvm::ArrayRef<State> states;
  std::size_t firstRegister = 0; ///< Where the function's registers start in each state.
  ObjectId firstLocal = 0;
  bool isOver = false; ///< The instruction has run, as opposed to being next.
};

/// By itself it ignores everything.
class Observer {
public:
  virtual ~Observer() = default;

  virtual void observe(const Event & /*event*/, const Path & /*path*/) {}
  /// Every path that reaches the instruction has now been observed.
  virtual void endStep(llvm::ArrayRef<State> /*states*/) {}
  virtual void trace(const Progress & /*progress*/) {}
  /// A pass over a loop may rest on a guess. If that proves wrong, all since the mark is taken
  /// back.
  [[nodiscard]] virtual std::size_t mark() const { return 0; }
  virtual void rollBack(std::size_t /*mark*/) {}
  /// The analysis is over. `intact` is false if it met code with errors, or ran out of steps.
  virtual void finish(const World & /*world*/, bool /*intact*/) {}
};

} // namespace cutidy::analysis
