#include "checks/frameworks/operators.h"
#include "checks/registry.h"
#include "checks/support/wording.h"

namespace cutidy::checks {
namespace {

using analysis::Layout;

const analysis::TensorMemory *tensorOf(const Operand &operand) {
  return operand.object != nullptr ? operand.object->tensor : nullptr;
}

const Layout &layoutOf(const Context &context, analysis::Symbol dense) {
  return context.state().world().layoutOf(dense);
}

/// Whether the code has asked for the strides of the tensor, or of one that it is a view of.
bool isExamined(const Context &context, analysis::Symbol dense) {
  const Layout &layout = layoutOf(context, dense);
  return layout.isExamined || (layout.base.value_or(0) != 0 && isExamined(context, *layout.base));
}

/// Whether the tensor may be strided, as far as anything is known of it.
bool mayBeStrided(const Context &context, const analysis::TensorMemory &tensor) {
  return tensor.dense.symbol() != 0 && !context.symbols().isLost(tensor.dense) &&
         !context.state().facts.truth(tensor.dense) && !isExamined(context, tensor.dense.symbol());
}

/// Whether the code has checked that the tensor is dense, or made it so.
bool wasMadeSure(const Context &context, const analysis::TensorMemory &tensor) {
  return !tensor.dense.isConstant() && context.state().facts.truth(tensor.dense) == true;
}

/// A tensor that the code made sure of, if `odd` is the launch's only input that it did not.
const Operand *checkedSibling(const Context &context, const Launch &launch, const Operand &odd) {
  const Operand *checked = nullptr;
  for (const Operand &other : launch.pointers) {
    const analysis::TensorMemory *tensor = tensorOf(other);
    if (tensor == nullptr || other.writes || tensor->dense == tensorOf(odd)->dense)
      continue;
    if (wasMadeSure(context, *tensor))
      checked = checked != nullptr ? checked : &other;
    else if (tensor->dense != 1)
      return nullptr;
  }
  return checked;
}

/// The strides make no difference to a kernel that uses only the first element, as of a scalar.
bool usesOnlyFirst(const Launch &launch, const Operand &operand) {
  const analysis::Footprint *kernel = launch.binding.footprint;
  if (kernel == nullptr || !kernel->isWhole)
    return false;
  const auto accesses = llvm::make_filter_range(kernel->accesses, [&](const auto &access) {
    return launch.binding.buffers[access.buffer].object == operand.pointer.object;
  });
  return !accesses.empty() && llvm::all_of(accesses, [&](const auto &access) {
    return kernel->buffers[access.buffer].isFollowed &&
           kernel->formulas[access.offset].range == analysis::Range::exactly(0);
  });
}

} // namespace

void tensorLayout(const Event &event, Context &context) {
  const auto *launch = std::get_if<Launch>(&event);
  for (const Operand &operand :
       launch != nullptr ? cudaOperands(event) : llvm::ArrayRef<Operand>()) {
    const analysis::TensorMemory *tensor = tensorOf(operand);
    if (tensor == nullptr || !operand.isUsed || !mayBeStrided(context, *tensor) ||
        usesOnlyFirst(*launch, operand))
      continue;
    const Layout layout = layoutOf(context, tensor->dense.symbol());
    // An output that the caller passes in is nearly always one that it has just made.
    const Operand *sibling =
        layout.doubt.file || operand.writes ? nullptr : checkedSibling(context, *launch, operand);
    if (!layout.doubt.file && sibling == nullptr)
      continue;
    Draft &draft = context.report(operand.object, "{0} indexes {1} as dense, but it may be strided",
                                  actionOf(event), nameOfTensor(*operand.object));
    if (sibling != nullptr)
      draft.note(sibling->argument->span, nameOfTensor(*sibling->object) +
                                              " is known to be contiguous, but nothing checks " +
                                              quoted(tensor->name, "the other"));
    else if (layout.base)
      draft.note(layout.doubt, quoted(layout.doubter) + " gives a strided view");
    else
      draft.note(layout.doubt,
                 operand.object->kind == Object::Kind::Unknown
                     ? "this gives a dense copy, and leaves the tensor itself as it was"
                     : "this allows for a strided tensor, and one that is made like it inherits "
                       "its strides");
    draft.suggest(context.site().span,
                  "use the result of contiguous(), check is_contiguous(), or pass the strides");
    draft.causes.push_back({operatorOf(context.site()).routine->function->span});
    draft.since = context.state().world().now();
    draft.isLatent = !layout.base; // A caller may have checked it.
    return;
  }
}

} // namespace cutidy::checks
