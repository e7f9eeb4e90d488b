#pragma once

#include "analysis/machine/kernel_summary.h"

namespace cutidy::analysis {

/// Turns the loads and stores of a running kernel into its summary.
class KernelRecorder : public DeviceWatcher {
public:
  explicit KernelRecorder(World &world) : world_(world) {}

  void addParameter(const Value &value) override;
  Polynomial threadVariable(ir::Name text) override;
  void access(const State &state, const Value &address, KernelAccess::Kind kind,
              const ir::Type *type) override;
  void fetch(const State &state, const Value &texture) override;
  void keepPointer() override { summary_.keepsPointers = true; }
  void giveUp() override { summary_.complete = false; }

  KernelSummary take() && { return std::move(summary_); }

private:
  [[nodiscard]] std::optional<std::uint32_t> parameterOf(Symbol symbol) const;
  [[nodiscard]] bool trace(Symbol pointer, KernelAccess &access) const;
  void addGuards(const State &state, KernelAccess &access) const;
  void findRows(const Polynomial &offset, KernelAccess &access) const;
  void useShared(const State &state, const Value &address, const Object &array, KernelAccess when);

  World &world_;
  std::vector<Symbol> parameters_;
  llvm::SmallVector<ir::Name> threadVariables_;
  KernelSummary summary_;
};

} // namespace cutidy::analysis
