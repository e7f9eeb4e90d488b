#pragma once

#include "analysis/memory/state.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>

namespace cutidy::analysis {

/// What is stored in each pointer field and global, anywhere. A field that is only ever given
/// one kind of memory holds that kind, even in a function whose callers are not known.
class FieldLedger {
public:
  /// `distrustUnknown` is false where the store will be seen again, with less lost.
  void recordStore(ir::Name field, const Value &pointer, const State &state, bool distrustUnknown);
  /// Code that was not followed may store anything in the field.
  void recordUnknownStore(ir::Name field) { fields_[field].mixed = true; }
  void recordUnknownRead(ir::Name field) { unknownReads_.insert(field); }
  /// CUDA takes the object for memory of its own. Only then does it matter if it is the heap's.
  void recordCudaUse(const Object &object);
  void add(const FieldLedger &other);

  /// An empty fact stands for a field that CUDA uses, and that no function so far stores to.
  [[nodiscard]] FieldFacts fieldFacts() const;
  /// Whether knowing these fields would have told the analysis anything.
  [[nodiscard]] bool readsAnyOf(const FieldFacts &fields) const;

private:
  struct Stores {
    bool mixed = false;
    bool usedByCuda = false;
    FieldFact memory;
    llvm::SmallSetVector<ir::Name, 2> copiedFrom;

    /// Keeps what the two have in common. Returns whether that changed anything.
    bool add(const FieldFact &other);
  };
  using Fields = llvm::MapVector<ir::Name, Stores>;

  /// A source that nothing is known of is passed over, or with `distrustEmpty` spoils its copies.
  static void followCopies(Fields &fields, bool distrustEmpty);

  Fields fields_;
  llvm::DenseSet<ir::Name> unknownReads_;
};

} // namespace cutidy::analysis
