#pragma once

#include "analysis/memory/state.h"
#include "checks/support/draft.h"

namespace cutidy::driver {

/// Why a draft is not reported.
enum class Doubt : std::uint8_t {
  None,
  LostFact,    ///< The draft depends on a fact that is not known.
  UnknownMode, ///< A helper got there by testing a flag whose value is not known.
  /// Other paths are free of the fault, and no input is known to select this path.
  NoChoiceLeadsHere,
  NotOnEveryPath,
  /// Code that did not parse, or that the budget did not reach, may have done what is missing.
  CodeNotSeen,
  /// Other paths contradict the draft's claim about whether the resource is released.
  OtherPathsDiffer,
  /// The memory space is only inferred from use, and the same line is correct for another caller.
  RightElsewhere,
};

/// What `judge` needs to know besides the draft itself. The members become known in three stages,
/// and each defaults to the value that lets the draft be reported.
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

/// Why `faulty`, the path on which a draft was seen, may be infeasible; `Doubt::None` if it can be
/// trusted. `all` are the paths that reach the same instruction, and `clean` are those of them
/// without the fault.
Doubt doubtOfPath(const checks::Draft &draft, const analysis::State &faulty,
                  llvm::ArrayRef<const analysis::State *> clean,
                  llvm::ArrayRef<analysis::State> all);

} // namespace cutidy::driver
