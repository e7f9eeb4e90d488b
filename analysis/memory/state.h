#pragma once

#include "analysis/memory/streams.h"
#include "analysis/memory/world.h"

#include <vector>

namespace cutidy::analysis {

/// A branch that could have gone either way.
struct Decision {
  Step step = 0;
  Step frameStart = 0; ///< Of the function that made it; 0 for the entry.
  bool side = false;
  bool lost = false;   ///< On a value that the analysis lost.
  bool onMode = false; ///< On a flag or an enumerator, as in choosing between host and device.
  bool loop = false;   ///< It is the test of a loop.

  [[nodiscard]] bool opposes(const Decision &other) const {
    return step == other.step && side != other.side;
  }
  bool operator==(const Decision &) const = default;
};

/// The counter of a loop that always runs to its end.
struct Counter {
  Symbol symbol = 0;
  Polynomial last;
  Step since = 0;

  bool operator==(const Counter &) const = default;
};

/// How far code that is not followed can change what an address points to.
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
  /// Drops what no variable or register leads to, and lists the resources among it in `lost`.
  void collectGarbage();
  [[nodiscard]] const Objects &objects() const { return objects_; }
  [[nodiscard]] contracts::Space spaceOf(const Value &pointer) const;

  /// What it rests on that the pointer has the space that it has, or why that is not known.
  [[nodiscard]] Evidence evidenceOf(const Value &pointer) const;
  /// Why a number is not known as a formula of the entry's inputs. Seen if it is.
  [[nodiscard]] Evidence lossOf(const Polynomial &number) const;
  [[nodiscard]] Evidence extentLossOf(const Object &object) const;

  Value load(const Value &address, std::int64_t size);
  /// Gives an unknown pointer something to point to.
  Value loadPointer(const Value &address);
  void store(const Value &address, std::int64_t size, Value value);
  void copy(const Value &to, const Value &from, const Polynomial &bytes);
  void fill(const Value &address, const Polynomial &bytes, Background background);
  /// Makes unknown what the address reaches. `source` names the new contents.
  void forget(const Value &address, Reach reach, const Polynomial &source);
  /// The two halves of that, for one place in an object: all that the pointers there lead to,
  void forgetPointees(ObjectId holder, const Cell &place, const Polynomial &source);
  /// and the bytes themselves.
  void forgetBytes(ObjectId id, const Cell &place, const Polynomial &source);
  /// Notes that all that the value leads to may be used or released out of sight.
  void escape(const Value &value);
  /// The same for the pointers that an object holds, but not for the object.
  void escapeCells(const Value &address);
  /// Calls `visit` once for each object that the value leads to.
  void visitReachable(const Value &root,
                      llvm::function_ref<void(ObjectId, const Object &)> visit) const;
  /// A pointer to memory like that of all the pointers, or a lost value if they are not alike.
  Value pointerToAnyOf(llvm::ArrayRef<Value> pointers, Reason reason, std::uint64_t part);

  /// Adds to `decisions`.
  void decide(const Decision &decision);

  /// Zero for null and false.
  [[nodiscard]] Polynomial truthOf(const Value &value) const;

  Facts facts;
  /// The registers of every function that is running, the innermost last.
  std::vector<Value> registers;
  Value returned;
  Streams streams;
  Objects lost;
  Polynomial device; ///< The current one.
  bool usedCuda = false;
  /// What `fork` returned, if CUDA was in use by then.
  Polynomial forked = 1;
  /// A query of CUB's whose scratch has not been used yet.
  Site unansweredQuery;
  const ir::Instruction *queriedBy = nullptr;
  Polynomial queried;
  llvm::SmallVector<Decision, 4> decisions;
  llvm::SmallVector<Counter, 1> counters;
  /// For each loop that is running, which of the paths at its head this one comes from.
  llvm::SmallVector<std::uint8_t, 8> lineage;
  /// Names what globals hold that this path has not touched. Zero while they are as initialised.
  Polynomial globals;

private:
  [[nodiscard]] Objects::const_iterator position(ObjectId id) const;
  [[nodiscard]] bool isUnaffected(ObjectId id) const;
  [[nodiscard]] Background blank(ObjectId id, const Polynomial &source) const;
  Contents &contentsToWrite(ObjectId id);

  World *world_;
  Objects objects_; ///< In order of identity.
};

using States = std::vector<State>;

inline constexpr std::int64_t pointerSize = 8;

} // namespace cutidy::analysis
