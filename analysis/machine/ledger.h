#pragma once

#include "analysis/link/field_facts.h"
#include "analysis/memory/state.h"

namespace cutidy::analysis {

/// Writes down what one entry does with pointer fields and globals, for `FieldFacts` to go by.
class Ledger {
public:
  /// `distrustUnknown` is false where another entry will see the same store with less lost.
  void recordStore(ir::Name field, const Value &pointer, const State &state, bool distrustUnknown);
  /// Code that was not followed may store anything in the field.
  void recordUnknownStore(ir::Name field) { useOf(field).isMixed = true; }
  void recordUnknownRead(ir::Name field) { useOf(field).isReadUnknown = true; }
  /// CUDA takes the object for memory of its own.
  void recordCudaUse(const Object &object);

  std::vector<FieldUse> take() { return std::move(uses_); }

private:
  FieldUse &useOf(ir::Name field);

  std::vector<FieldUse> uses_;
  llvm::DenseMap<ir::Name, std::size_t> positions_;
};

} // namespace cutidy::analysis
