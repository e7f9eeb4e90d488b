#pragma once

#include "analysis/link/program.h"
#include "analysis/memory/object.h"

#include <llvm/ADT/DenseMap.h>

#include <deque>

namespace cutidy::analysis {

/// The one kind of CUDA memory that a field or a global ever points to.
struct FieldFact {
  contracts::Space space = contracts::Space::Unknown;
  std::string_view family;
  ir::Span allocation; ///< One to show.
};
using FieldFacts = llvm::DenseMap<ir::Name, FieldFact>;

/// What all paths of one analysis share: identities, and objects that no path has changed.
class World {
public:
  World(const Program &program, const FieldFacts &fieldFacts)
      : program_(program), fieldFacts_(fieldFacts) {}

  [[nodiscard]] const Program &program() const { return program_; }
  Symbols &symbols() { return symbols_; }
  [[nodiscard]] const Symbols &symbols() const { return symbols_; }

  [[nodiscard]] Step now() const { return now_; }
  void advance() { ++now_; }
  /// A symbol for something that this step could not follow.
  Polynomial lost(std::int64_t part = 0) { return symbols_.fresh(Definition::Lost, now_, part); }

  /// The first of `count` new identities.
  ObjectId reserve(std::size_t count) { return std::exchange(nextObject_, nextObject_ + count); }
  /// The same on every path for one step and part.
  ObjectId createdNow(std::uint64_t part = 0);
  /// An object that exists once, such as a function or a global; `describe` fills it in when new.
  ObjectId fixed(const void *identity, llvm::function_ref<void(Object &)> describe);
  /// What the unknown pointer `address` points to.
  ObjectId target(const Polynomial &address, ir::Name field);
  /// Null for an object that exists only in states.
  [[nodiscard]] Object *unchanged(ObjectId id) const;

  /// Notes that some path released the object, or left it to other code.
  void markAccountedFor(ObjectId id) { accountedFor_.insert(id); }
  [[nodiscard]] bool isAccountedFor(ObjectId id) const { return accountedFor_.contains(id); }

  const Origin *keep(Origin origin) { return &origins_.emplace_back(std::move(origin)); }
  const Frame *keep(Frame frame) { return &frames_.emplace_back(frame); }

private:
  const Program &program_;
  const FieldFacts &fieldFacts_;
  Symbols symbols_;
  Step now_ = 1;
  ObjectId nextObject_ = 1;
  llvm::DenseMap<std::pair<Step, std::uint64_t>, ObjectId> created_;
  llvm::DenseMap<const void *, ObjectId> fixed_;
  llvm::DenseMap<Symbol, ObjectId> targets_;
  llvm::DenseMap<ObjectId, ObjectRef> unchanged_;
  llvm::DenseSet<ObjectId> accountedFor_;
  std::deque<Origin> origins_;
  std::deque<Frame> frames_;
};

} // namespace cutidy::analysis
