#pragma once

#include "analysis/memory/object.h"

#include <string>
#include <vector>

namespace cutidy::checks {

/// A place in the source, with the calls that led to it, innermost first.
struct Place {
  struct Step {
    ir::Span span;
    ir::Name function; ///< The function that contains `span`.
    bool library = false;

    static auto members(auto &s) { return std::tie(s.span, s.function, s.library); }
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

  static auto members(auto &s) { return std::tie(s.span, s.text); }
};

/// What a draft asserts, which decides how much must be known before it is reported.
enum class Claim : std::uint8_t {
  OnSomePath,  ///< The fault happens on a path that the inputs can choose.
  OnEveryPath, ///< The fault happens on every path that reaches the event.
  /// Something required, such as a synchronisation or a write, is missing on every path. Not
  /// reported if some code did not parse, since that code may have done it.
  Omission,
  NeverReleased,     ///< No path releases `resource`, or leaves it to other code.
  NotAlwaysReleased, ///< This path leaks `resource`, and another one releases it.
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
  /// The call site that passed a helper the wrong pointer. The finding is reported here instead if
  /// both `disputed` and `parameter`, the helper's use of that pointer, are correct for another
  /// caller.
  Place caller;
  ir::Span parameter;
  std::vector<Remark> notes;
  std::vector<Remark> edits;
  llvm::SmallVector<Cause, 2> causes;
  bool yields = false; ///< Gives way to any other finding with the same cause.

  // These two are valid only while the entry function is being analysed, and are not serialised.
  /// The step at which the memory at fault became known. If a function entered after this step
  /// branches on an unknown value, the finding is in doubt; see `doubtOfPath`.
  analysis::Step since = 0;
  analysis::ObjectId resource = 0;

  Draft &note(const ir::Span &span, std::string text);
  /// Does nothing where the span cannot be edited.
  Draft &replace(const ir::Span &span, std::string text);
  Draft &blame(const analysis::Site &site);
  /// Weakens `evidence` to the object's. Call it if the finding depends on the object's memory
  /// space or allocator, which may only be inferred.
  Draft &restOn(const analysis::Object &object);

  static auto members(auto &s) {
    return std::tie(s.check, s.message, s.claim, s.evidence, s.event, s.blamed, s.disputed,
                    s.caller, s.parameter, s.notes, s.edits, s.causes, s.yields);
  }
};

} // namespace cutidy::checks
