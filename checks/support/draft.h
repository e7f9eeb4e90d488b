#pragma once

#include "analysis/memory/object.h"

#include <string>
#include <vector>

namespace cutidy::checks {

/// A place in the source, with the calls that led to it, innermost first.
struct Place {
  struct Step {
    ir::Span span;
    ir::Name function; ///< That holds the span.
    bool library = false;

    static auto members(auto &s) { return std::tie(s.span, s.function, s.library); }
  };
  llvm::SmallVector<Step, 2> steps;

  static Place of(const analysis::Site &site);
  static auto members(auto &s) { return std::tie(s.steps); }
};

/// What a finding comes down to. Of two findings with a cause in common, one is dropped.
struct Cause {
  ir::Span span;
  ir::Span detail;       ///< Tells apart several causes at one span.
  bool possible = false; ///< Another finding with this cause drops this one, but not the reverse.

  static auto members(auto &s) { return std::tie(s.span, s.detail, s.possible); }
};

/// A call that a finding comes down to. One in a helper counts once for each of its callers.
Cause causeAt(const analysis::Site &site);

/// A note, or the new text of an edit.
struct Remark {
  ir::Span span;
  std::string text;

  static auto members(auto &s) { return std::tie(s.span, s.text); }
};

/// What a draft asserts, which decides how much has to be known for it to stand.
enum class Claim : std::uint8_t {
  OnSomePath,  ///< The fault happens on a path that the inputs can choose.
  OnEveryPath, ///< It happens on every path that gets here.
  /// On every path, something has not happened, such as a wait or a write. Code that did not parse
  /// may have done it.
  Omission,
  NeverReleased,     ///< No path releases `resource`, or leaves it to other code.
  NotAlwaysReleased, ///< This path abandons `resource`, and another one releases it.
};

/// A fault that a check has seen on one path. driver/verdict.h decides whether it is reported.
struct Draft {
  ir::Name check;
  std::string message;
  Claim claim = Claim::OnSomePath;
  analysis::Evidence evidence; ///< The weakest of the facts that it rests on.
  Place event;
  Place blamed; ///< The line to change, where that is not the event's.
  /// The source that it takes to be wrong, such as a `sizeof`. If that source is right for another
  /// call, the finding goes back to the event, without its fix.
  ir::Span disputed;
  /// In that case it goes to `caller`, which gave a helper the wrong pointer, if the helper's use
  /// of that `parameter` was right for another call as well.
  Place caller;
  ir::Span parameter;
  std::vector<Remark> notes;
  std::vector<Remark> edits;
  llvm::SmallVector<Cause, 2> causes;
  bool yields = false; ///< Any other finding with the same cause says it better.

  // These mean something only while the entry runs.
  analysis::Step since = 0; ///< When the memory at fault became known.
  analysis::ObjectId resource = 0;

  Draft &note(const ir::Span &span, std::string text);
  /// Does nothing where the span cannot be edited.
  Draft &replace(const ir::Span &span, std::string text);
  Draft &blame(const analysis::Site &site);
  /// For a finding that depends on where the object lives or what allocated it.
  Draft &restOn(const analysis::Object &object);

  static auto members(auto &s) {
    return std::tie(s.check, s.message, s.claim, s.evidence, s.event, s.blamed, s.disputed,
                    s.caller, s.parameter, s.notes, s.edits, s.causes, s.yields);
  }
};

} // namespace cutidy::checks
