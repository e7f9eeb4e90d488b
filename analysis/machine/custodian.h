#pragma once

#include "analysis/link/custody.h"
#include "analysis/memory/state.h"

namespace cutidy::analysis {

/// Works out an entry's `Custody`, over all its paths.
class Custodian {
public:
  void noteStore(const State &state, const Value &address, const Value &pointer, const Site &site);
  /// A field is set to null. `T *taken = p_; p_ = nullptr;` hands the resource to `taken`.
  void noteClearing(const State &state, const Value &address);
  void noteRelease(const State &state, const Value &pointer);
  /// Code that is not followed is given the value, and may release it or what it points to.
  void noteHandOver(const State &state, const Value &value);
  /// The entry returns. A container that it has filled may hold a field's resource, or its address.
  void noteEnd(const State &state);
  void noteReset() { custody_.resetsDevice = true; }

  Custody take() { return std::exchange(custody_, {}); }

private:
  /// The field that the object was read from or first stored in, if any.
  [[nodiscard]] FieldKey holderOf(const State &state, ObjectId id) const;
  /// A pointer that a local object's member held is released or returned by other code, so the
  /// object's class need not release it.
  void noteTakenOut(const Value &pointer);

  Custody custody_;
  /// For each resource that was stored in a local object, the member that first held it.
  llvm::DenseMap<ObjectId, FieldKey> inLocals_;
  llvm::DenseMap<ObjectId, FieldKey> holders_;
};

} // namespace cutidy::analysis
