#pragma once

#include "analysis/link/reads.h"
#include "analysis/machine/ending.h"
#include "checks/support/draft.h"
#include "driver/census.h"

#include <memory>

namespace cutidy::driver {

/// What one run of an entry gave.
struct EntryResult {
  analysis::Ending ending = analysis::Ending::Whole;
  std::vector<checks::Draft> drafts;
  std::vector<ir::Span> vouched;
  std::vector<analysis::FieldUse> fields;
  std::vector<CallKnowledge> calls;

  static auto members(auto &s) {
    return std::tie(s.ending, s.drafts, s.vouched, s.fields, s.calls);
  }
};

/// A result with all that it depends on.
struct Record {
  std::uint64_t key = 0; ///< Of the entry's IR, the checks, the contracts and the pass.
  std::vector<analysis::Read> reads;
  EntryResult result;

  static auto members(auto &s) { return std::tie(s.key, s.reads, s.result); }
};

using RecordRef = std::shared_ptr<const Record>;

/// The record as running `entry` now would give it, or null if any read has another answer now. If
/// what it read has only moved, that is a copy whose spans have moved along.
RecordRef recall(const RecordRef &record, const analysis::Routine &entry,
                 analysis::Knowledge &knowledge);

} // namespace cutidy::driver
