#pragma once

#include "analysis/memory/streams.h"
#include "analysis/memory/world.h"

#include <vector>

namespace cutidy::analysis {

/// A branch that could have gone either way.
struct Decision {
  Step step = 0;
  Step frameStart = 0; ///< When the function with the branch was entered; 0 for the entry.
  bool side = false;
  bool lost = false;    ///< The condition depends on a value that the analysis lost.
  bool onMode = false;  ///< The condition tests a flag or an enumerator, as in `if (onDevice)`.
  bool loop = false;    ///< It is the test of a loop.
  Polynomial condition; ///< Not zero if `side` is true. Unknown if joined paths had different ones.
  const ir::Instruction *branch = nullptr;
  const Frame *frame = nullptr;

  [[nodiscard]] bool opposes(const Decision &other) const {
    return step == other.step && side != other.side;
  }
};

/// A pointer to an object ceases to be held. If that was the last one, a leak happens here.
struct Drop {
  enum class Kind : std::uint8_t {
    Unknown,
    ScopeEnd,
    Return,
    Overwrite,
    Release, ///< The memory that held the pointer is released.
    Discard, ///< A call gives the pointer as its result, which may not be kept.
  };

  Kind kind = Kind::Unknown;
  Site site;
  ir::Name variable; ///< What ends, or is overwritten or released.
  ObjectId object = 0;
};

/// A CUDA resource that nothing points to any more.
struct Loss {
  ObjectId id = 0;
  ObjectRef object;
  Drop drop;
};

/// The counter of a loop that always runs to its end.
struct Counter {
  Symbol symbol = 0;
  Polynomial last;
  Step since = 0;
  /// How many iterations were run one by one before the one in which the counter is 0.
  std::int64_t earlier = 0;

  bool operator==(const Counter &) const = default;
};

/// How much of the memory at an address a call that is not followed may change.
enum class Reach : std::uint8_t {
  Pointees, ///< The memory itself is constant, but not what it points to.
  Element,
  Object,
};

/// The memory and the assumptions of one path. Copies share their objects until one writes.
class State {
public:
  using Objects = std::vector<std::pair<ObjectId, ObjectRef>>;

  explicit State(World &world) : facts(world.symbols()), world_(&world) {}

  [[nodiscard]] World &world() const { return *world_; }

  /// Null for memory that is unknown or out of scope.
  [[nodiscard]] const Object *find(ObjectId id) const;
  /// Whether this path has its own version of the object.
  [[nodiscard]] bool has(ObjectId id) const;
  Object &edit(ObjectId id);
  Object &create(ObjectId id);
  void put(ObjectId id, ObjectRef object);
  void remove(ObjectId first, std::size_t count = 1);
  /// Garbage-collects unreachable objects, and adds the leaked CUDA resources among them to `lost`.
  void collectGarbage();
  [[nodiscard]] const Objects &objects() const { return objects_; }
  [[nodiscard]] contracts::Space spaceOf(const Value &pointer) const;

  /// The evidence for the pointer's memory space, or the reason why that is not known.
  [[nodiscard]] Evidence evidenceOf(const Value &pointer) const;
  /// Why `number` is not known as a formula of the entry's inputs; `Reason::None` if it is known.
  [[nodiscard]] Evidence lossOf(const Polynomial &number) const;
  [[nodiscard]] Evidence extentLossOf(const Object &object) const;

  Value load(const Value &address, std::int64_t size);
  /// Loads a pointer. If its value is unknown, makes up an object for it to point to.
  Value loadPointer(const Value &address);
  void store(const Value &address, std::int64_t size, Value value);
  void copy(const Value &to, const Value &from, const Polynomial &bytes);
  void fill(const Value &address, const Polynomial &bytes, Background background);
  /// Makes unknown what the address reaches. `source` names the new contents.
  void forget(const Value &address, Reach reach, const Polynomial &source);
  /// One half of `forget`: makes unknown all that is reachable from the pointers stored at `place`.
  void forgetPointees(ObjectId holder, const Cell &place, const Polynomial &source);
  /// The other half of `forget`: makes unknown the bytes at `place` themselves.
  void forgetBytes(ObjectId id, const Cell &place, const Polynomial &source);
  /// Marks all that is reachable from `value` as escaped: unseen code may use or release it.
  void escape(const Value &value);
  /// Calls `escape` on each pointer stored in the object at `address`, but not on `address` itself.
  void escapeCells(const Value &address);
  /// Calls `visit` once for each object that the value leads to.
  void visitReachable(const Value &root,
                      llvm::function_ref<void(ObjectId, const Object &)> visit) const;
  /// A pointer to a new object that stands for any of the pointers' targets, and has the properties
  /// that they share. A lost value if their memory spaces differ or are unknown.
  Value pointerToAnyOf(llvm::ArrayRef<Value> pointers, Reason reason, std::uint64_t part);

  /// Adds to `provisos`.
  void expect(const Constraint &constraint);
  /// Expects that a size is not 0.
  void expectSize(const Polynomial &size);
  /// Remembers `drop`, for the pointer `held`, until the next garbage collection.
  void noteDrop(const Value &held, Drop drop);
  /// Calls `noteDrop` for each pointer that is stored in `holder`.
  void noteDrops(const Object &holder, const Drop &drop);

  /// Adds to `decisions`.
  void decide(const Decision &decision);

  /// The value as a condition: zero if it is null or false.
  [[nodiscard]] Polynomial truthOf(const Value &value) const;

  Facts facts;
  /// The registers of every function that is running, the innermost last.
  std::vector<Value> registers;
  Value returned;
  Streams streams;
  std::vector<Loss> lost;
  Polynomial device; ///< The current CUDA device.
  bool usedCuda = false;
  /// The program has waited for a stream or an event, so it may order the default stream by hand.
  bool hasWaited = false;
  bool isDegenerate = false; ///< Only a file that fails to open, or the like, leads here.
  bool isThrowing = false;   ///< An exception is on its way to a handler.
  /// What `fork` returned, if CUDA was in use by then.
  Polynomial forked = 1;
  /// The last CUB call that asked for a scratch size, while no call has used that scratch yet.
  Site unansweredQuery;
  const ir::Instruction *queriedBy = nullptr;
  Polynomial queried;
  llvm::SmallVector<Decision, 4> decisions;
  /// The decisions whose other side has been joined with other paths, and so still runs beside this
  /// one. After `if (a && b)`, the two ways past the body are one path, and the body's has both.
  llvm::SmallVector<Decision, 0> partings;
  const Proviso *provisos = nullptr;
  llvm::SmallVector<Counter, 1> counters;
  /// For each enclosing loop, outermost first, the index of the path at the loop's head from which
  /// this path descends.
  llvm::SmallVector<std::uint8_t, 8> lineage;
  /// A symbol for the contents of the globals that this path has not touched. Zero while they still
  /// have their initial values.
  Polynomial globals;

private:
  [[nodiscard]] Objects::const_iterator position(ObjectId id) const;
  [[nodiscard]] bool isUnaffected(ObjectId id) const;
  [[nodiscard]] Background blank(ObjectId id, const Polynomial &source) const;
  Contents &contentsToWrite(ObjectId id);
  void explainLosses(llvm::ArrayRef<Drop> drops);

  World *world_;
  Objects objects_; ///< Sorted by id.
  std::vector<Drop> drops_;
};

using States = std::vector<State>;

inline constexpr std::int64_t pointerSize = 8;

/// Where a tensor's description (`Object::isDescription`) holds the property.
inline std::int64_t offsetOf(contracts::TensorProperty property) {
  return static_cast<std::int64_t>(property) * pointerSize;
}

} // namespace cutidy::analysis
