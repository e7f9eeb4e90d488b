#include "analysis/models/registry.h"

#include "analysis/models/models.h"

namespace cutidy::analysis {

using contracts::Model;
using ir::TypeKind;

namespace {

void destroyArray(Machine &machine, States &states, ir::Register address, const ir::Type *array) {
  const ir::Type *element = machine.type(array->element);
  destroyElements(machine, states, address, element,
                  [&](State &) { return Polynomial(array->size).dividedExactlyBy(element->size); });
}

/// One model. It is selected by the callee's name (see `contracts::modelOf`), or by the `TypeKind`
/// of the class that it works on.
struct Row {
  Model named = Model::None;
  TypeKind kind = TypeKind::Unknown;
  bool (*call)(const ModelCall &) = nullptr;
  void (*destroy)(Machine &, States &, ir::Register, const ir::Type *) = nullptr;
};

constexpr auto rows = std::to_array<Row>({
    {.named = Model::Minimum, .call = callExtreme},
    {.named = Model::Maximum, .call = callExtreme},
    {.named = Model::Swap, .call = callSwap},
    {.named = Model::MakeShared, .call = makeShared},
    {.named = Model::PointerCast, .call = callPointerCast},
    {.named = Model::Thread, .call = startThread},
    {.named = Model::Framework, .call = callFramework},
    {.named = Model::Tensor, .call = callFramework},
    {.named = Model::Accessor, .call = callFramework},
    {.kind = TypeKind::Tensor, .destroy = destroyTensor},
    {.kind = TypeKind::Callable, .call = callFunction, .destroy = destroyFunction},
    {.kind = TypeKind::Map, .call = callMap, .destroy = destroyMap},
    {.kind = TypeKind::Cursor, .call = callCursor},
    {.kind = TypeKind::Vector, .call = callVector, .destroy = destroyVector},
    {.kind = TypeKind::SmartPointer, .call = callSmartPointer, .destroy = destroySmartPointer},
    {.kind = TypeKind::DevicePointer, .call = callDevicePointer},
    {.kind = TypeKind::Array, .destroy = destroyArray},
});

const Row *rowFor(Model named, TypeKind kind) {
  const auto *row = llvm::find_if(rows, [&](const Row &each) {
    return each.named != Model::None ? each.named == named : each.kind == kind;
  });
  return row != rows.end() ? row : nullptr;
}

} // namespace

bool callModel(Machine &machine, States &states, const ir::Call &call, Model named) {
  if (call.kind != ir::CallKind::Library)
    return false;
  const llvm::StringRef qualified = call.name.text();
  const llvm::StringRef name =
      call.isConstructor() ? "" : qualified.substr(qualified.rfind(':') + 1);
  // Thrust's containers and references copy to and from the device, and wait for it.
  if (qualified.starts_with("thrust::") &&
      !llvm::is_contained({"data", "get", "size", "begin", "end", "raw_pointer_cast"}, name))
    for (State &state : states)
      state.streams.finishAll();
  const ModelCall model{machine, states, call, name};
  const Row *row = rowFor(named, model.self()->kind);
  return row != nullptr && row->call != nullptr && row->call(model);
}

void destroyModelled(Machine &machine, States &states, ir::Register address, const ir::Type *type) {
  if (const Row *row = rowFor(Model::None, type->kind); row != nullptr && row->destroy != nullptr)
    row->destroy(machine, states, address, type);
}

} // namespace cutidy::analysis
