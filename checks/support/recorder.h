#pragma once

#include "checks/registry.h"

namespace cutidy::checks {

/// Runs checks on the events of one entry, and keeps the findings that can be trusted.
class Recorder : public analysis::Observer {
public:
  explicit Recorder(llvm::ArrayRef<Check> checks) : checks_(checks) {}

  void observe(const Event &event, const analysis::Path &path) override;
  void endStep(llvm::ArrayRef<analysis::State> states) override;
  [[nodiscard]] std::size_t mark() const override { return drafts_.size(); }
  void rollBack(std::size_t mark) override { drafts_.resize(mark); }

  void finish(const analysis::World &world, bool intact) override;

  [[nodiscard]] llvm::ArrayRef<Draft> drafts() const { return drafts_; }
  [[nodiscard]] llvm::ArrayRef<ir::Span> vouched() const { return vouched_; }

private:
  llvm::ArrayRef<Check> checks_;
  /// Of the current step, each with the path that it was seen on.
  std::deque<Draft> pending_;
  std::vector<const analysis::State *> seenOn_;
  std::vector<Draft> drafts_;
  std::vector<ir::Span> vouched_;
};

} // namespace cutidy::checks
