// A framework's function that has no contract. There are thousands, and nearly all compute with
// their tensors' elements and leave the rest as it is.

#include "analysis/models/models.h"
#include "analysis/models/tensors/options.h"

namespace cutidy::analysis {

using ir::TypeKind;
using Property = Tensor::Property;

namespace {

class FrameworkCall {
public:
  FrameworkCall(const ModelCall &model, State &state)
      : model_(model), machine_(model.machine), state_(state),
        why_(state.world().here(Reason::NoContract, model.call.name)),
        unknown_(state.world().lost(why_, -2)) {}

  void run() {
    for (const ir::Argument &argument : model_.call.arguments)
      take(argument);
    // Any operation may wait for the stream, as `item` does.
    if (first_)
      state_.streams.finishAll();
    giveResult();
  }

private:
  void take(const ir::Argument &argument) {
    const Meaning given{machine_.get(state_, argument.value), machine_.type(argument.type)};
    const ir::Type *own = referentOf(machine_.program(), given);
    if (model_.call.isConstructor() && &argument == model_.call.arguments.data()) {
      state_.fill(given.value, own->size, Background::unknown(unknown_));
      if (own->kind == TypeKind::Tensor && model_.call.arguments.size() == 1) {
        const Tensor undefined = Tensor::make(machine_, state_);
        undefined.set(Property::Defined, 0);
        undefined.storeIn(given.value, own);
      }
      return;
    }
    if (withoutOptional(machine_.program(), own)->kind == TypeKind::TensorOptions) {
      hasOptions_ = true;
      if (argument.readOnly || given.type == own)
        return;
    }
    if (own->kind == TypeKind::Tensor) {
      takeTensor(argument, given);
      return;
    }
    // A list of sizes or of tensors is only read.
    const bool isRead = (argument.readOnly || argument.isMoved || given.type == own) &&
                        !own->callOperator && own->kind >= TypeKind::Record &&
                        own->kind != TypeKind::Callable;
    if (!isRead) {
      machine_.calls.handOver(state_, model_.call, argument, unknown_);
      return;
    }
    for (const Tensor &tensor : Tensor::allIn(machine_, state_, given)) {
      tensor.share();
      noteDevice(tensor);
    }
  }

  void noteDevice(const Tensor &tensor) {
    // A tensor of one element on the CPU may be mixed with those of a GPU.
    if (!device_ || device_ == contracts::onCpu)
      device_ = tensor.formula(Property::Device);
  }

  void takeTensor(const ir::Argument &argument, const Meaning &given) {
    for (const Tensor &tensor : Tensor::allIn(machine_, state_, given)) {
      tensor.share();
      // An output is resized to fit.
      if (!argument.readOnly && argument.byReference && !argument.isMoved) {
        if (tensor.get(Property::Defined) == 0)
          tensor.set(Property::Defined, Polynomial::unknown());
        tensor.forgetShape();
        tensor.allocate().escaped = true;
      }
      noteDevice(tensor);
      if (!first_)
        first_ = given.value;
    }
  }

  void giveResult() {
    const ir::Type *result = machine_.type(machine_.instruction().type);
    if (first_ && result->kind == TypeKind::Pointer &&
        machine_.program().elementOf(result)->kind == TypeKind::Tensor &&
        model_.name.ends_with("_")) {
      state_.returned = *first_;
      return;
    }
    state_.returned = machine_.unknownValue(result, Definition::Lost, why_, 1);
    if (model_.call.into == 0)
      return;
    const Value into = machine_.get(state_, model_.call.into);
    state_.fill(into, result->size > 0 ? result->size : Polynomial::unknown(),
                Background::unknown(unknown_));
    if (result->kind != TypeKind::Tensor || !device_ || hasOptions_)
      return;
    const Tensor made = Tensor::make(machine_, state_);
    made.set(Property::Device, *device_);
    made.set(Property::Defined, 1);
    // It may be a view, whose memory outlives it.
    made.allocate().escaped = true;
    made.storeIn(into, result);
  }

  const ModelCall &model_;
  Machine &machine_;
  State &state_;
  Evidence why_;
  Polynomial unknown_;
  std::optional<Value> first_;       ///< The address of the first tensor among the arguments.
  std::optional<Polynomial> device_; ///< That of the tensors among the arguments.
  bool hasOptions_ = false;
};

} // namespace

bool callFramework(const ModelCall &model) {
  if (contracts::maySelectDevice(model.call.name.text()))
    return false;
  for (State &state : model.states)
    FrameworkCall(model, state).run();
  return true;
}

} // namespace cutidy::analysis
