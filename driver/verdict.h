#pragma once

#include "analysis/memory/state.h"
#include "checks/support/draft.h"

namespace cutidy::driver {

/// Why a draft is not reported.
enum class Doubt : std::uint8_t {
  None,
  LostFact,          ///< It rests on something that is not known.
  UnknownMode,       ///< A helper got there by testing a flag whose value is not known.
  NoChoiceLeadsHere, ///< Other paths are free of it, and no input picks this one.
  NotOnEveryPath,
  CodeNotSeen, ///< What did not parse, or was not reached in time, may have done what is missing.
  OtherPathsDiffer, ///< Whether they release the resource is not as the draft claims.
  RightElsewhere,   ///< It is inferred from use, and the same line is right for another call.
};

/// What there is to know of a draft besides the draft. It is gathered in three stages, and until
/// then each member has the value that casts no doubt.
struct Circumstances {
  // Known once all paths have passed the event.
  Doubt path = Doubt::None; ///< From `doubtOfPath`.
  bool isOnEveryPath = true;
  // Known at the end of the entry.
  bool isIntact = true;
  std::optional<bool> isReleasedSomewhere;
  // Known once all entries have run.
  bool isDisputedRightElsewhere = false;
};

struct Verdict {
  Doubt doubt = Doubt::None;
  bool allowsFix = false;

  [[nodiscard]] bool isReported() const { return doubt == Doubt::None; }
};

/// The one place that decides whether a draft is reported, and whether with its fix.
Verdict judge(const checks::Draft &draft, const Circumstances &circumstances);

/// Whether the path on which a draft was seen can be trusted to happen. `clean` are the paths that
/// reach the same instruction without it, and `all` are all that reach it.
Doubt doubtOfPath(const checks::Draft &draft, const analysis::State &faulty,
                  llvm::ArrayRef<const analysis::State *> clean,
                  llvm::ArrayRef<analysis::State> all);

} // namespace cutidy::driver
