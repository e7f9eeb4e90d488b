// Stands in for the little of c10d, PyTorch's library for many processes, that operators touch.
#include <cutidy_torch/installed.h>

#include <torch/types.h>

#if !defined(CUTIDY_TORCH_IS_INSTALLED) && !defined(CUTIDY_C10D)
#define CUTIDY_C10D
namespace c10d {
class ProcessGroup : public torch::CustomClassHolder {
public:
  CUTIDY_CONST_METHODS(int, (), getRank, getSize)
};
c10::intrusive_ptr<ProcessGroup> resolve_process_group(const std::string &name);
at::Tensor wait_tensor(const at::Tensor &tensor);
} // namespace c10d
#endif
