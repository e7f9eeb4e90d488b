#pragma once

#include "analysis/memory/state.h"
#include "checks/support/draft.h"
#include "driver/right_uses.h"

namespace cutidy::driver {

/// Why a draft is not reported.
enum class Doubt : std::uint8_t {
  None,
  LostFact,    ///< The draft depends on a fact that is not known.
  UnknownMode, ///< A helper got there by testing a flag whose value is not known.
  /// Other paths are free of the fault, and no input is known to select this path.
  NoChoiceLeadsHere,
  NotOnEveryPath,
  /// The line was right in an earlier iteration, and a test of a lost value stands before this one.
  NeedsLostValue,
  NoWitness, ///< No input gets there, or only a degenerate one.
  TooHard,   ///< The solver ran out of steps in looking for a witness.
  /// It needs particular inputs of a function, and none of that function's callers gives them.
  NoCallerChoosesIt,
  /// It is behind a flag in a template, and the line is right in another instantiation.
  RightForAnotherType,
  HappensOnce,
  Expected, ///< See `expectsItsError`.
  /// The kind of memory is only inferred, and a flag picks this code over code that suits that
  /// kind.
  FlagTellsKind,
  /// The kind of memory is only inferred, from a program that never runs this code.
  NeverRun,
  WidelyContradicted, ///< So many functions go against the inference that it is in doubt.
  FinishedElsewhere,  ///< See `checks::LeftOut`.
  NeverRead,          ///< See `Draft::tainted`.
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
  Doubt path = Doubt::None; ///< From `routeOf` and the witness.
  bool isOnEveryPath = true;
  bool isExpected = false;
  // Known at the end of the entry.
  bool isIntact = true;
  std::optional<bool> isReleasedSomewhere;
  bool isRightOnOtherSideOfFlag = false;
  bool isTaintRead = true;
  bool isFinishedElsewhere = false;
  // Known once all entries have run.
  bool isDisputedRightElsewhere = false;
  bool isRightInAnotherInstance = false;
  bool entryHasCallers = false;
  bool entryRunsOnce = false;
  bool isForAnotherBuild = false;
  /// The draft is about PyTorch's current stream, which its program never changes from the default.
  bool isAlwaysOnDefaultStream = false;
  /// The number of functions with a fault that rests on the same inferred fact.
  std::size_t contradictions = 0;
};

struct Verdict {
  Doubt doubt = Doubt::None;
  bool allowsFix = false;

  [[nodiscard]] bool isReported() const { return doubt == Doubt::None; }
};

/// The one place that decides whether a draft is reported, and whether with its fix.
Verdict judge(const checks::Draft &draft, const Circumstances &circumstances);

/// How the path on which a draft was seen gets to the event.
struct Route {
  Doubt doubt = Doubt::None; ///< Why the path may be infeasible.
  /// The decisions that part it from the paths, and the earlier iterations, without the fault.
  llvm::SmallVector<const analysis::Decision *, 2> choices;
  bool isLatent = false;     ///< See `Draft::isLatent`.
  bool isBehindFlag = false; ///< See `Draft::isBehindFlag`.
};

/// `all` are the paths that reach the same instruction as `faulty`, and `clean` are those of them
/// without the fault.
Route routeOf(const checks::Draft &draft, const analysis::State &faulty,
              llvm::ArrayRef<const analysis::State *> clean, llvm::ArrayRef<analysis::State> all,
              const RightPass &right);

/// Whether the decision's other side does not get to the instruction at which `all` the paths are.
bool isGuard(const analysis::Decision &decision, llvm::ArrayRef<analysis::State> all);

} // namespace cutidy::driver
