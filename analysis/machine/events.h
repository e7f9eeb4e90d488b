#pragma once

#include "analysis/machine/footprint.h"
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
  bool testsForZero = false; ///< A kernel may ask whether an element is 0.
  bool usesValues = false;   ///< A kernel may read an element for any other purpose.
  bool isRestrict = false;
  bool isContainers = false; ///< The pointer is a container's own, as inside a `std::vector`.

  Value bytes; ///< Of one row, if `strided`.
  const ir::Argument *bytesArgument = nullptr;
  bool strided = false;
  Polynomial rows = 1;
  Value pitch;
  const ir::Argument *pitchArgument = nullptr;
  /// Set if the call takes a leading dimension, as cuBLAS does: the size of the elements it counts.
  std::optional<std::int64_t> pitchElement;
  bool hasGaps = false; ///< The call may skip parts of what follows the first row or element.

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

/// Host code or a kernel indexes a buffer, up to byte `end`. Sent only if the buffer's size may
/// lack a `sizeof`; see `Object::isSizedInDoubt`.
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

  /// The other operand of a copy: the source for the destination, and the reverse. Otherwise null.
  [[nodiscard]] const Operand *opposite(const Operand &operand) const {
    if (!isCopy || operands.size() != 2)
      return nullptr;
    return &operand == &operands.front() ? &operands.back() : &operands.front();
  }
};

/// What a launch supplies to its kernel's footprint.
struct Binding {
  struct Buffer {
    ObjectId object = 0;                       ///< 0 for a kernel's own variable.
    Polynomial offset = Polynomial::unknown(); ///< Of the pointer that the kernel is given.
    Polynomial extent = Polynomial::unknown();
    ObjectId variable = 0; ///< Set if it is a `__device__` or `__constant__` variable.
  };

  const Footprint *footprint = nullptr; ///< Null where the kernel's body is not known.
  std::array<Polynomial, axes> grid;
  std::array<Polynomial, axes> block;
  llvm::SmallVector<Polynomial> givens; ///< For each of the footprint's.
  llvm::SmallVector<Buffer> buffers;    ///< Likewise.
};

struct Launch {
  const Routine *kernel = nullptr; ///< Null where its body is not known.
  ir::Name name;
  /// The pointers among its arguments, then those that it reads out of structs and tables.
  llvm::SmallVector<Operand, 4> pointers;
  /// Arguments that it cannot use on the device, each with the reason.
  llvm::SmallVector<std::pair<Operand, const char *>, 0> unusable;
  llvm::ArrayRef<ir::Argument> arguments;
  llvm::SmallVector<Polynomial> numbers; ///< For each argument; unknown for a pointer.
  Binding binding;
  /// For each axis, the division that the number of blocks is the result of, if any.
  std::array<const Origin *, axes> gridQuotients{};
  Polynomial sharedBytes = Polynomial::unknown();
  /// A lower bound on the dynamic shared memory that the kernel uses; zero if it is not known to
  /// use any.
  Polynomial sharedNeeded;
  ir::Span sharedArray;
  /// Set if the size has a `sizeof`, and the kernel keeps an element there for each thread.
  const Origin *sharedSizeof = nullptr;
  const ir::Type *sharedElement = nullptr;
};

/// Memory is released, or a handle destroyed.
struct Release {
  Value pointer;
  const Object *object = nullptr;
  std::string_view family;
  std::string_view callee;
  ir::Name text;
  const ir::Type *pointee = nullptr; ///< What the argument is declared to point to, if known.
};

/// A CUDA call is given memory or a handle that has been released.
struct StaleUse {
  const Object *object = nullptr;
  ir::Name callee;
  ir::Name text;
  Value pointer;
};

/// A CUDA resource has become unreachable without being released: a possible leak.
struct Abandonment {
  ObjectId id = 0;
  const Object *object = nullptr;
  Drop drop;
};

/// The host touches or releases memory that asynchronous work may still be using, or reads the time
/// of an event that may not have happened.
struct Race {
  enum class Kind : std::uint8_t { Read, Write, Release, ScopeEnd, Elapsed };
  Kind kind = Kind::Read;
  const Object *object = nullptr;
  const Pending *work = nullptr;
  ir::Name text;
};

/// Two operations that nothing orders use one object, and at least one of them may write it.
/// Whether they use the same bytes is not known yet.
struct Conflict {
  const Object *object = nullptr;
  const Pending *earlier = nullptr;
  const Pending *later = nullptr;
  bool isOnHost = false; ///< The later one is not queued, but happens at once.
};

/// A call breaks a rule of stream capture, or a graph outlives what it was captured with.
struct CaptureMisuse {
  enum class Kind : std::uint8_t {
    LegacyCaptured,
    LegacyUsed,
    Waits,
    WaitsForDevice,
    Allocates,
    EndsElsewhere,
    Unjoined,
    Escapes,
    MemoryGone,
  };
  Kind kind = Kind::Waits;
  ir::Name callee;
  const Capture *capture = nullptr;
  const Capture::Member *member = nullptr; ///< For `Unjoined`.
  const Pending *work = nullptr;           ///< For `Escapes` and `MemoryGone`.
  Site thread; ///< Where the calling thread was started, if it is not the capturing one.
};

/// A call needs an object to belong to a certain device.
struct DeviceUse {
  enum class Kind : std::uint8_t { Launch, Record, Elapsed, Handle, Memory };
  Kind kind = Kind::Launch;
  ir::Name callee;
  const Object *object = nullptr;
  ir::Name text;
  /// The object whose device it must share. If null, that is the current device.
  const Object *partner = nullptr;
  ir::Name partnerText;
  Site thread; ///< Where the calling thread was started, if it is not the entry's.
};

/// A kernel launch; other work, or an event's record, on the default stream; or a library call on a
/// stream that is not known.
struct Submission {
  ir::Name callee;
  Stream stream;
  llvm::SmallVector<const Object *> memory; ///< All that the work's arguments lead to.
  bool isLaunch = false;
  bool blocksHost = false;
};

/// A framework is told something about a tensor that may not be so.
struct TensorMisuse {
  enum class Kind : std::uint8_t {
    WrongType,   ///< The elements are asked for as `memory.readAs`, but are of `type`.
    WrapsForGpu, ///< `memory` is made into a tensor that is said to be on a GPU.
    WrapsForCpu,
    Outlives, ///< The entry returns a tensor that wraps `memory`, which is gone.
  };
  Kind kind = Kind::WrongType;
  Operand memory;
  const contracts::ElementType *type = nullptr;
  Site made; ///< For `Outlives`.
};

/// Pageable memory is pinned.
struct Registration {
  Transfer call; ///< Its one operand is neither read nor written.
};

struct ScratchUse {
  const contracts::Contract *contract = nullptr;
  Operand buffer;
  std::string_view family;
  Polynomial work;
  /// Set if this call only repeats a size query, because its scratch pointer is still null: the
  /// site of the first query.
  Site repeatedQuery;
};

/// Two arguments that a contract says must differ or agree, or of which one gives the other's type.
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
                           Abandonment, Race, Conflict, CaptureMisuse, DeviceUse, Registration,
                           Submission, TensorMisuse, ScratchUse, Relation, ForbiddenCall, Source>;

/// The path on which an event happens: its state, and where it is in the code.
struct Path {
  const State &state;
  Site site;
  const ir::Instruction &instruction;
};

/// The paths at one instruction, for observers such as `--trace` and `--why`.
struct Progress {
  const ir::Instruction &instruction;
  const Frame &frame;
  llvm::ArrayRef<State> states;
  std::size_t firstRegister = 0; ///< Where the function's registers start in each state.
  ObjectId firstLocal = 0;
  bool isOver = false; ///< The instruction has run, as opposed to being next.

  [[nodiscard]] Value valueOf(ir::Register reg, const State &state) const {
    const std::size_t index = firstRegister + reg;
    return reg != 0 && index < state.registers.size() ? state.registers[index] : Value();
  }
};

/// How much of what an entry does its analysis has seen. See `Machine::isIntact`.
struct Sight {
  bool isIntact = true;
  bool seesReleases = true;
  bool endsProgram = false;
};

/// Receives the interpreter's events. The default methods do nothing.
class Observer {
public:
  virtual ~Observer() = default;

  virtual void observe(const Event & /*event*/, const Path & /*path*/) {}
  /// Every path that reaches the instruction has now been observed.
  virtual void endStep(llvm::ArrayRef<State> /*states*/) {}
  virtual void trace(const Progress & /*progress*/) {}
  /// A pass over a loop starts from a guessed state. If the guess proves wrong, `rollBack` must
  /// discard all that was observed since `mark`.
  [[nodiscard]] virtual std::size_t mark() const { return 0; }
  virtual void rollBack(std::size_t /*mark*/) {}
  virtual void finish(const World & /*world*/, const Sight & /*sight*/) {}
};

} // namespace cutidy::analysis
