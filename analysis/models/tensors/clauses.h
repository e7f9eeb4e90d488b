#pragma once

#include "analysis/models/tensors/options.h"

namespace cutidy::analysis {

/// Applies the clauses about tensors to one call on one path. docs/contracts.md defines them.
class TensorClause {
public:
  TensorClause(Machine &machine, State &state, const ir::Call &call,
               const contracts::Clause &clause)
      : machine_(machine), state_(state), call_(call), clause_(clause),
        reader_(machine, state, call) {}

  void apply();

private:
  Meaning value(contracts::Key key) { return reader_.value(clause_.find(key)); }
  std::optional<Tensor> tensorAt(contracts::Key key) {
    return Tensor::in(machine_, state_, value(key));
  }
  [[nodiscard]] const ir::Type *resultType() const;
  void give(const Tensor &tensor);

  void make();
  TensorOptions readOptions(const std::optional<Tensor> &like);
  [[nodiscard]] bool changesNothing(const Tensor &like, const TensorOptions &options) const;
  void setShape(const Tensor &made, const std::optional<Tensor> &like);
  Polynomial layoutOf(const TensorOptions &options, const std::optional<Tensor> &like);
  void setMemory(const Tensor &made, const std::optional<Tensor> &like);
  void doubtLayout(const Polynomial &dense);

  void expose();
  void list();
  void require();

  Machine &machine_;
  State &state_;
  const ir::Call &call_;
  const contracts::Clause &clause_;
  TermReader reader_;
};

} // namespace cutidy::analysis
