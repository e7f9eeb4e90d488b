#include "analysis/models/tensors/clauses.h"

#include "analysis/machine/arithmetic.h"

namespace cutidy::analysis {

using contracts::Key;
using contracts::Making;
using contracts::Space;
using contracts::Verb;
using ir::TypeKind;
using Property = Tensor::Property;

void TensorClause::apply() {
  if (clause_.verb == Verb::Tensor)
    make();
  else if (clause_.verb == Verb::Expose)
    expose();
  else if (clause_.verb == Verb::List)
    list();
  else
    require();
}

const ir::Type *TensorClause::resultType() const {
  return machine_.type(machine_.instruction().type);
}

void TensorClause::give(const Tensor &tensor) {
  if (call_.into != 0) {
    tensor.storeIn(machine_.get(state_, call_.into), resultType());
  } else if (call_.isConstructor()) {
    tensor.storeIn(machine_.get(state_, call_.arguments.front().value), machine_.type(call_.owner));
  } else if (const ir::Type *referent = machine_.program().elementOf(resultType());
             referent->isTensorHandle()) {
    state_.returned = Value::at(state_.world().createdNow(3), referent);
    state_.create(state_.returned.object).space = Space::Static;
    tensor.storeIn(state_.returned, referent);
  }
}

/// The row's own choices come first, and the call's arguments override them.
TensorOptions TensorClause::readOptions(const std::optional<Tensor> &like) {
  TensorOptions options;
  if (like) {
    options.device = like->formula(Property::Device);
    options.type = like->formula(Property::Type);
  }
  // A tensor passes on neither of these, but options do.
  if (like && referentOf(machine_.program(), value(Key::Like))->kind == TypeKind::TensorOptions) {
    options.pinned = like->formula(Property::Pinned);
    options.dense = like->formula(Property::Dense);
  }
  if (clause_.space != Space::Unknown)
    options.device = clause_.space == Space::Device ? currentGpu(state_) : contracts::onCpu;
  if (clause_.space == Space::Pinned)
    options.pinned = 1;
  for (const auto [key, option] : {std::pair(Key::Device, &options.device),
                                   {Key::Type, &options.type},
                                   {Key::Dense, &options.dense}})
    if (clause_.find(key) != nullptr)
      *option = value(key).value.number;
  options.addAll(machine_, state_, reader_);
  return options;
}

bool TensorClause::changesNothing(const Tensor &like, const TensorOptions &options) const {
  const auto stays = [&](Property property, const Polynomial &wanted) {
    return wanted == Tensor::unset || state_.facts.truth(wanted - like.get(property)) == false;
  };
  return !options.hasFlag && stays(Property::Device, options.device) &&
         stays(Property::Type, options.type) && stays(Property::Dense, options.dense) &&
         stays(Property::Pinned, options.pinned);
}

void TensorClause::setShape(const Tensor &made, const std::optional<Tensor> &like) {
  if (clause_.find(Key::Shape) == nullptr && like) {
    made.copyShape(*like);
    return;
  }
  const Meaning shape = value(Key::Shape);
  // A list of sizes is a pointer and a length.
  const bool isList = shape.type->kind == TypeKind::Record;
  const Value sizes = isList ? state_.loadPointer(shape.value) : Value();
  const std::int64_t rank =
      isList ? state_.facts.resolve(state_.load(shape.value.plus(pointerSize), pointerSize).number)
                   .constant()
                   .value_or(-1)
             : -1;
  const auto owners = Tensor::allIn(machine_, state_, {sizes, machine_.type({})});
  if (owners.size() == 1 && owners.front().read(Property::Sizes).sameAs(sizes) &&
      state_.facts.resolve(state_.load(shape.value.plus(pointerSize), pointerSize).number) ==
          owners.front().get(Property::Rank)) {
    made.copyShape(owners.front());
    return;
  }
  made.forgetShape();
  if (rank >= 0 && rank <= Tensor::mostAxes) {
    Polynomial count = 1;
    for (std::int64_t axis = 0; axis < rank; ++axis) {
      Polynomial size = state_.load(sizes.plus(axis * pointerSize), pointerSize).number;
      // In a view, -1 stands for whatever is left.
      size = size == -1 ? Polynomial::unknown() : size;
      made.setSize(axis, size);
      count = count * size;
    }
    made.set(Property::Rank, rank);
    made.set(Property::Count, count);
  }
  if (clause_.find(Key::Count) != nullptr)
    made.set(Property::Count, value(Key::Count).value.number);
}

void TensorClause::doubtLayout(const Polynomial &dense) {
  Layout &layout = state_.world().layoutOf(dense.symbol());
  if (!layout.doubt.file) {
    layout.doubt = machine_.site().span;
    layout.doubter = ir::Name(call_.name.text().rsplit("::").second);
  }
}

Polynomial TensorClause::layoutOf(const TensorOptions &options, const std::optional<Tensor> &like) {
  World &world = state_.world();
  const Polynomial before = like ? like->formula(Property::Dense) : 1;
  if (clause_.making == Making::Converted && options.dense == 1) {
    // The code would not ask for this if the tensor could not be strided.
    doubtLayout(before);
    // A symbol that can only be 1 tells this tensor from one that was dense all along.
    return world.input(world.symbols().evidenceOf(before), 6, Range::exactly(1));
  }
  if (options.dense == 0) {
    // It is a symbol, since a transposed row, for one, is still dense.
    const Polynomial dense = world.input({}, 6, {0, 1});
    world.symbols()[dense.symbol()].describesTensor = true;
    doubtLayout(dense);
    world.layoutOf(dense.symbol()).base = before.symbol();
    return dense;
  }
  if (options.dense != Tensor::unset)
    return options.dense;
  if (clause_.find(Key::Shape) != nullptr)
    return clause_.find(Key::Value) == nullptr ? 1 : Polynomial::unknown();
  // A copy keeps the order of a permuted tensor, but not the gaps of a slice.
  const bool isOfView = world.layoutOf(before.symbol()).base.has_value();
  return isOfView && clause_.making != Making::View ? Polynomial::unknown() : before;
}

void TensorClause::setMemory(const Tensor &made, const std::optional<Tensor> &like) {
  if (clause_.find(Key::Value) != nullptr) {
    const Operand memory = reader_.operand(value(Key::Value));
    if (const std::optional<bool> isOnGpu = state_.facts.truth(made.get(Property::OnGpu)))
      machine_.send(TensorMisuse{isOnGpu == true ? TensorMisuse::Kind::WrapsForGpu
                                                 : TensorMisuse::Kind::WrapsForCpu,
                                 memory},
                    state_);
    made.borrow(memory.pointer);
    // A deleter takes over the memory.
    if (llvm::any_of(call_.arguments, [&](const ir::Argument &argument) {
          const ir::Type *own = referentOf(machine_.program(), {{}, machine_.type(argument.type)});
          return own->kind == TypeKind::Callable || own->kind == TypeKind::Function;
        }))
      state_.escape(memory.pointer);
    return;
  }
  const auto differs = [&](Property property) {
    return state_.facts.truth(made.get(property) - like->get(property)) == true;
  };
  const bool mayBeSame = clause_.making == Making::Converted && like && !differs(Property::OnGpu) &&
                         !differs(Property::Type) &&
                         !state_.world().layoutOf(like->formula(Property::Dense).symbol()).base;
  if (like && (mayBeSame || clause_.making == Making::View))
    like->share();
  Object &memory = made.allocate();
  memory.mayBeAlias = mayBeSame;
  memory.escaped |= clause_.making == Making::View;
  if (clause_.making == Making::Unwritten)
    memory.written = 0;
}

void TensorClause::make() {
  const std::optional<Tensor> like = tensorAt(Key::Like);
  TensorOptions options = readOptions(like);
  if (clause_.making == Making::Converted && like && changesNothing(*like, options)) {
    give(*like);
    return;
  }
  const bool isInPlace = clause_.find(Key::Subject)->kind != contracts::Term::Kind::Result;
  const Tensor made = isInPlace && like ? *like : Tensor::make(machine_, state_);
  if (clause_.making == Making::Options) {
    made.set(Property::Device, options.device);
    made.set(Property::Type, options.type);
    made.set(Property::Pinned, options.pinned);
    made.set(Property::Dense, options.dense);
    give(made);
    return;
  }
  // A copy to the CPU waits for the stream, unless it is told not to. It then goes to pinned
  // memory.
  if (clause_.making == Making::Converted)
    state_.streams.finishAll();
  const bool keepsMemory = clause_.making == Making::View || isInPlace;
  if (options.pinned == Tensor::unset && !options.hasFlag)
    options.pinned = keepsMemory && like ? like->formula(Property::Pinned) : 0;
  const auto orUnknown = [](const Polynomial &option) {
    return option == Tensor::unset ? Polynomial::unknown() : option;
  };
  made.set(Property::Type, orUnknown(options.type));
  made.set(Property::Device, orUnknown(options.device));
  made.set(Property::Pinned, orUnknown(options.pinned));
  made.set(Property::Defined, 1);
  made.set(Property::Dense, layoutOf(options, like));
  setShape(made, like);
  setMemory(made, like);
  if (!isInPlace)
    give(made);
  else if (resultType()->kind == TypeKind::Pointer)
    state_.returned = value(Key::Subject).value;
}

void TensorClause::expose() {
  const std::optional<Tensor> tensor = tensorAt(Key::Subject);
  const Program &program = machine_.program();
  // `Tensor::data()` gives a tensor if it has no template argument.
  if (!tensor || resultType()->isTensorHandle()) {
    if (tensor)
      give(*tensor);
    return;
  }
  const bool isAccessor = call_.into != 0;
  const ir::Type *element = program.elementOf(resultType());
  const Polynomial held = tensor->get(Property::Type);
  const contracts::ElementType *asked = contracts::elementTypeSpelled(element->spelling.text());
  const ir::Name name = call_.arguments.front().text;
  // The framework throws if the type is wrong, so the code after this may count on it.
  const bool isRight = asked == nullptr || state_.facts.assume(held, Range::exactly(asked->code)) ||
                       !held.isConstant();
  const Value pointer = tensor->expose(element, name);
  // A tensor with no elements is a placeholder, which other code replaces before its use.
  if (const auto *type = contracts::elementTypeWithCode(held.constant().value_or(-1));
      asked != nullptr && type != nullptr && tensor->get(Property::Count) != 0)
    machine_.send(TensorMisuse{.kind = TensorMisuse::Kind::WrongType,
                               .memory = {.pointer = pointer,
                                          .object = state_.find(pointer.object),
                                          .argument = call_.arguments.data(),
                                          .readAs = element},
                               .type = type},
                  state_);
  // The call does not return then, so what the code does with its result is beside the point.
  state_.returned = isRight ? pointer : Value::of(state_.world().lost(Reason::NoContract, 7));
  if (!isAccessor)
    return;
  // An accessor takes the strides along.
  std::ignore = tensor->read(Property::Strides);
  state_.store(machine_.get(state_, call_.into), pointerSize, state_.returned);
}

void TensorClause::list() {
  const Value list = machine_.get(state_, call_.into);
  state_.store(list, pointerSize, value(Key::Subject).value);
  state_.store(list.plus(pointerSize), pointerSize, value(Key::Value).value);
}

void TensorClause::require() {
  for (const Tensor &tensor : Tensor::allIn(machine_, state_, value(Key::Subject))) {
    const auto assume = [&](Property property, Range range) {
      // A requirement that cannot hold is left to fail when the program runs.
      if (!state_.facts.range(tensor.formula(property)).meet(range).isEmpty())
        state_.facts.assume(tensor.formula(property), range);
    };
    if (clause_.space == Space::Device)
      assume(Property::Device, Range::atLeast(0));
    for (const auto [key, property] :
         {std::pair(Key::Type, Property::Type), {Key::Dense, Property::Dense}})
      if (const std::optional<std::int64_t> wanted = value(key).value.number.constant())
        assume(property, Range::exactly(*wanted));
  }
}

} // namespace cutidy::analysis
