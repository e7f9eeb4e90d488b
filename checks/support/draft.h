#pragma once

#include "analysis/memory/object.h"
#include "analysis/values/valuation.h"

#include <string>
#include <vector>

namespace cutidy::checks {

/// A place in the source, with the calls that led to it, innermost first.
struct Place {
  struct Step {
    ir::Span span;
    ir::Name function; ///< The function that contains `span`.
    ir::Span extent;   ///< All of that function's text.
    bool library = false;

    static auto members(auto &s) { return std::tie(s.span, s.function, s.extent, s.library); }
  };
  llvm::SmallVector<Step, 2> steps;

  static Place of(const analysis::Site &site);
  static auto members(auto &s) { return std::tie(s.steps); }
};

/// A root cause, used to report each mistake once: of two findings with a cause in common, only the
/// first is kept.
struct Cause {
  ir::Span span;
  ir::Span detail; ///< Tells apart several causes at one span.
  /// If set, an earlier finding with this cause suppresses this finding, but this finding
  /// suppresses no later one.
  bool possible = false;

  static auto members(auto &s) { return std::tie(s.span, s.detail, s.possible); }
};

/// Makes the call at `site` a cause. A call inside a helper function is a separate cause for each
/// call site of the helper.
Cause causeAt(const analysis::Site &site);

/// A note, or the new text of an edit.
struct Remark {
  ir::Span span;
  std::string text;
  bool isSuggestion = false; ///< The note proposes a change to the code at `span`.

  static auto members(auto &s) { return std::tie(s.span, s.text, s.isSuggestion); }
};

/// When a fault inside a function is blamed on the call of that function. It never is if the
/// function has the fault whatever it is given, and always if another call shows that it can work.
enum class Blame : std::uint8_t {
  IfOthersAreRight,
  IfSeveralAreWrong,
  /// Many wrong calls with no right one show that the function itself is wrong.
  UnlessManyAreWrong,
  Always,
};

/// A draft as it reads at a call that leads to its event, in the names of that caller.
struct CallerView {
  Blame blame = Blame::IfOthersAreRight;
  std::string message;
  std::vector<Remark> notes;

  static auto members(auto &s) { return std::tie(s.blame, s.message, s.notes); }
};

/// A fault that needs more bytes than there are. A witness must make that so.
struct Shortfall {
  analysis::Polynomial needed;
  analysis::Polynomial available;
  analysis::Polynomial whole; ///< The size of the buffer, which a witness must not make 0.
};

/// Elements that a launch leaves out, when the inputs are the draft's `example`. That is no fault
/// if other code takes care of them.
struct LeftOut {
  std::size_t launch = 0;      ///< Set by the driver: the launch's place among those of the entry.
  std::size_t access = 0;      ///< Its index in the kernel's footprint.
  std::int64_t first = 0;      ///< The offset of the first such element, from the kernel's pointer.
  std::int64_t done = 0;       ///< The offset of an element that the launch does not leave out.
  bool needsRemainder = false; ///< It happens only if a size is no multiple of the block.
};

/// What a draft asserts, which decides how much must be known before it is reported.
enum class Claim : std::uint8_t {
  OnSomePath,  ///< The fault happens on a path that the inputs can choose.
  OnEveryPath, ///< The fault happens on every path that reaches the event.
  /// Something required, such as a synchronisation or a write, is missing on every path. Not
  /// reported if some code did not parse, since that code may have done it.
  Omission,
  OmissionOnSomePath, ///< The same, on a path that the inputs can choose.
  NeverReleased,      ///< No path releases `resource`, or leaves it to other code.
  NotAlwaysReleased,  ///< This path leaks `resource`, and another one releases it.
};

/// A candidate finding: a fault that a check has seen on one path. driver/verdict.h decides whether
/// it is reported.
struct Draft {
  ir::Name check;
  std::string message;
  Claim claim = Claim::OnSomePath;
  analysis::Evidence evidence; ///< The weakest evidence among the facts that the finding relies on.
  Place event;
  Place blamed; ///< The line to change, where that is not the event's.
  /// The code that the finding assumes is wrong, such as a `sizeof`. If a check finds the same code
  /// correct in another calling context (`Context::vouch`), the finding is reported at `event`
  /// instead of `blamed`, and without its fix.
  ir::Span disputed;
  /// One for each step of `event` after the first, as far out as a caller may be to blame.
  std::vector<CallerView> callers;
  std::vector<Remark> notes;
  std::vector<Remark> edits;
  ir::Name neededHeader; ///< One that the edits need.
  /// The extent of a kernel, if the edits are safe only when no other function launches it.
  ir::Span assumedLaunchedOnce;
  llvm::SmallVector<Cause, 2> causes;
  bool yields = false; ///< Gives way to any other finding with the same cause.
  /// It needs particular inputs of the entry, which the entry's callers may never give.
  bool isLatent = false;
  /// It is in a template, behind the test of a flag that may say which type it was made for.
  bool isBehindFlag = false;
  bool isHarmlessOnce = false; ///< It does no harm in code that runs only once.
  /// It does no harm unless some code makes a framework's current stream another than the default.
  bool needsChosenStream = false;

  // The rest are valid only while the entry function is being analysed, and are not serialised.
  /// The step at which the memory at fault became known. If a function entered after this step
  /// branches on an unknown value, the finding is in doubt; see `routeOf`.
  analysis::Step since = 0;
  analysis::ObjectId resource = 0;
  /// Memory that the event fills with wrong data. That is no fault if nothing reads it.
  llvm::SmallVector<analysis::ObjectId, 1> tainted;
  bool isMarker = false; ///< Nor is it one if a later call writes the memory before any reads it.
  /// The data is not 0, as was meant. That is enough if a kernel takes the elements for flags.
  bool suitsFlags = false;
  /// The data may be a benchmark's filler. It is a fault only if the host reads it, or it goes to
  /// callers that are out of sight.
  bool mayBeFiller = false;
  /// The step and side of each test of a flag on the way to the event.
  llvm::SmallVector<std::pair<analysis::Step, unsigned>, 0> flagTests;
  std::optional<Shortfall> shortfall;
  /// Inputs with which the check has seen the fault happen. A witness must have these.
  analysis::Valuation example;
  std::optional<LeftOut> leftOut;
  /// The name of an operator that gets one finding for all such drafts; see driver/operators.h.
  ir::Span gatheredUnder;
  bool isAside = false; ///< It is no fault itself, but the operator's fix must cover it too.
  bool onlyWithholdsFix = false; ///< It is such an aside, and makes no claim about its path.
  bool isAboutNull = false;      ///< The pointer was left null, on some paths.
  bool isAboutType = false;      ///< The memory's elements are of the wrong type for the event.
  // These five decide `CallerView::blame`.
  const analysis::Object *about = nullptr;
  const ir::Argument *culprit = nullptr; ///< The argument at fault, if not that for `about`.
  analysis::Site accomplice;             ///< Other code at fault, such as a `sizeof`.
  bool isAboutKind = false;              ///< The memory is of the wrong kind for the event.
  bool isAboutOrder = false; ///< The event is right in itself, but comes too early or too late.

  [[nodiscard]] bool isAboutRelease() const {
    return claim == Claim::NeverReleased || claim == Claim::NotAlwaysReleased;
  }
  [[nodiscard]] ir::Span blamedSpan() const {
    return blamed.steps.empty() ? ir::Span() : blamed.steps.front().span;
  }

  Draft &note(const ir::Span &span, std::string text);
  Draft &suggest(const ir::Span &span, std::string text);
  /// Does nothing where the span cannot be edited.
  Draft &replace(const ir::Span &span, std::string text);
  /// Puts text before the token at `span`, if that can be edited.
  Draft &insert(ir::Span span, std::string text);
  Draft &blame(const analysis::Site &site);
  /// Weakens `evidence` to the object's. Call it if the finding depends on the object's memory
  /// space or allocator, which may only be inferred.
  Draft &restOn(const analysis::Object &object);

  static auto members(auto &s) {
    return std::tie(s.check, s.message, s.claim, s.evidence, s.event, s.blamed, s.disputed,
                    s.callers, s.notes, s.edits, s.neededHeader, s.assumedLaunchedOnce, s.causes,
                    s.yields, s.isLatent, s.isBehindFlag, s.isHarmlessOnce, s.needsChosenStream);
  }
};

} // namespace cutidy::checks
