#pragma once

#include "analysis/machine/events.h"

namespace cutidy::driver {

/// Says that an event had no fault when the function with `step` in it was called at `caller`.
/// `step` is the event itself, or a call that leads to it.
struct RightCall {
  enum class Kind : std::uint8_t {
    Use,
    Release,  ///< The event made a resource, and that was released later.
    Instance, ///< It is in an instantiation of a template. The other spans are empty.
  };

  Kind kind = Kind::Use;
  ir::Span event;
  ir::Span step;
  ir::Span caller;

  static auto members(auto &s) { return std::tie(s.kind, s.event, s.step, s.caller); }
};

/// An earlier time at which an instruction had no fault.
struct RightPass {
  analysis::Step step = 0; ///< 0 if there was none.
  llvm::SmallVector<analysis::Polynomial, 0>
      conditions; ///< The lost ones that its path had tested.
};

/// The events of one entry in which no check saw a fault. They show what the code is meant for, and
/// so who is to blame where the same code does have one.
class RightUses {
public:
  using Side = std::pair<analysis::Step, unsigned>; ///< A decision's step and side.

  void add(const analysis::Event &event, const analysis::Path &path);

  /// The first time that the code at `site`, reached through the same calls, was right.
  [[nodiscard]] RightPass firstAt(const analysis::Site &site) const;
  /// Whether the field's memory is used rightly on the other side of one of these decisions.
  [[nodiscard]] bool opposes(ir::Name field, llvm::ArrayRef<Side> sides) const;
  std::vector<RightCall> takeCalls() { return std::move(calls_); }

private:
  void add(const RightCall &call);
  /// Adds each of the calls that lead to `event`, from within, that began after the step `since`.
  void addCalls(RightCall::Kind kind, const analysis::Site &event, analysis::Step since);

  llvm::DenseMap<llvm::hash_code, RightPass> firstPasses_;
  llvm::DenseSet<std::pair<ir::Name, Side>> fieldSides_;
  llvm::DenseSet<llvm::hash_code> isListed_;
  std::vector<RightCall> calls_;
};

} // namespace cutidy::driver
