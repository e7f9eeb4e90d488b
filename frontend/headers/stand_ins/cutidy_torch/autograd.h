// Operators with a gradient of their own.
#pragma once

#include "values.h"

#include <unordered_map>

namespace torch::autograd {
using Variable = at::Tensor;
using variable_list = std::vector<Variable>;
using tensor_list = std::vector<Variable>;

struct AutogradContext {
  std::unordered_map<std::string, c10::IValue> saved_data;
  void save_for_backward(variable_list tensors);
  variable_list get_saved_variables() const;
  CUTIDY_FUNCTIONS(void, (const variable_list &tensors), mark_dirty, mark_non_differentiable)
  void set_materialize_grads(bool value);
  bool needs_input_grad(size_t index) const;
};

template <class T>
struct Function {
  template <class X = T, class... Arguments>
  static auto apply(Arguments &&...arguments)
      -> decltype(X::forward(nullptr, std::declval<Arguments>()...));
};

Variable make_variable(at::Tensor data, bool requires_grad = false, bool may_reshape = true);
void increment_version(const at::Tensor &tensor);
variable_list grad(const variable_list &outputs, const variable_list &inputs,
                   const variable_list &grad_outputs = {}, std::optional<bool> retain_graph = {},
                   bool create_graph = false, bool allow_unused = false);
} // namespace torch::autograd
