#pragma once

#include "analysis/events.h"
#include "report/finding.h"

#include <llvm/Support/FormatVariadic.h>

#include <deque>
#include <string>
#include <string_view>

namespace cutidy::checks {

using analysis::Allocation;
using analysis::Event;
using analysis::HostAccess;
using analysis::Launch;
using analysis::Measure;
using analysis::Object;
using analysis::Operand;
using analysis::Origin;
using analysis::Polynomial;
using analysis::Site;
using analysis::Transfer;
using analysis::Value;
using contracts::Space;

/// A place in the source, with the calls that led to it, innermost first.
struct Place {
  struct Step {
    ir::Span span;
    ir::Name function; ///< That holds the span.
    bool library = false;
  };
  llvm::SmallVector<Step, 2> steps;

  static Place of(const Site &site);
};

/// What a finding comes down to. Of two findings with a cause in common, one is dropped.
struct Cause {
  ir::Span span;
  ir::Span detail;
  bool possible = false; ///< It drops this finding, but no other.
};

/// A call that a finding comes down to. One in a helper counts once for each of its callers.
Cause causeAt(const Site &site);

/// A finding in the making.
struct Draft {
  std::string_view check;
  std::string message;
  Place event;
  Place blamed; ///< The line to change, where that is not the event's.
  /// Source that the finding blames. If another use shows that source to be right, the finding
  /// goes back to the event, without its fix.
  ir::Span disputed;
  /// It goes to the call that gave a helper the wrong pointer instead, if the helper's use of that
  /// `parameter` was right as well.
  Place caller;
  ir::Span parameter;
  bool presumed = false; ///< It is withdrawn instead, since it rests on how the memory is used.
  std::vector<report::Note> notes;
  std::vector<report::Edit> edits;
  llvm::SmallVector<Cause, 2> causes;
  analysis::Step since = 0; ///< When the memory at fault became known.
  /// It counts only if every path that gets here has it, not just one that can be chosen.
  bool onEveryPath = false;
  /// It says that something did not happen, which broken or unfinished code cannot show.
  bool restsOnAbsence = false;
  /// A resource that was lost. The finding stands only if no path accounts for it or, with
  /// `onSomePaths`, only if one does.
  analysis::ObjectId lost = 0;
  bool onSomePaths = false;
  bool yields = false; ///< Any other finding with the same cause says it better.

  Draft &note(const ir::Span &span, std::string text);
  /// Does nothing where the span cannot be edited.
  Draft &replace(const ir::Span &span, std::string text);
  Draft &blame(const Site &site);
};

/// An argument, followed out through the wrappers that only pass it on.
struct WrittenArgument {
  const ir::Argument *argument;
  Site site;
};

/// What a check can ask, and say, about one event.
class Context {
public:
  Context(const analysis::Path &path, std::deque<Draft> &drafts, std::vector<ir::Span> &vouched)
      : path_(path), drafts_(drafts), vouched_(vouched) {}

  [[nodiscard]] const analysis::State &state() const { return path_.state; }
  [[nodiscard]] const analysis::Symbols &symbols() const { return state().world().symbols(); }
  [[nodiscard]] const analysis::Program &program() const { return state().world().program(); }
  [[nodiscard]] const ir::Type *type(ir::Name key) const { return program().type(key); }
  [[nodiscard]] const Site &site() const { return path_.site; }
  [[nodiscard]] const ir::Instruction &instruction() const { return path_.instruction; }
  [[nodiscard]] WrittenArgument asWritten(const ir::Argument &argument) const;

  /// The call that handed the running helper the pointer of this name, or nothing.
  [[nodiscard]] Place callerThatPassed(ir::Name pointer) const;
  [[nodiscard]] std::string print(const Polynomial &value) const { return symbols().print(value); }

  /// Starts a finding at the event. `about` is the memory at fault, if any.
  template <class... Parts>
  Draft &report(const Object *about, const char *format, Parts &&...parts) {
    return start(about, llvm::formatv(format, std::forward<Parts>(parts)...).str());
  }
  /// Starts a finding that needs no path.
  template <class... Parts>
  void reportAt(const ir::Span &span, const char *format, Parts &&...parts) {
    Draft &draft = report(nullptr, format, std::forward<Parts>(parts)...);
    draft.event = Place::of({span});
    draft.causes.clear();
  }
  /// Records that this source was right here, so that no other finding changes it.
  void vouch(const ir::Span &span) { vouched_.push_back(span); }

private:
  Draft &start(const Object *about, std::string message);

  const analysis::Path &path_;
  std::deque<Draft> &drafts_;
  std::vector<ir::Span> &vouched_;
};

using CheckFunction = void(const Event &event, Context &context);

report::Location locationOf(const ir::Span &span);

/// The pointers that a CUDA call or a launch is given.
llvm::ArrayRef<Operand> cudaOperands(const Event &event);

} // namespace cutidy::checks
