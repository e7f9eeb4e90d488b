#include "analysis/models/api_call.h"
#include "analysis/models/terms.h"

namespace cutidy::analysis {

using contracts::Space;

namespace {

bool isOnlyForHost(const Object &object) {
  return contracts::isPageable(object.space) || object.kind == Object::Kind::Function;
}

/// A kernel can change the numbers in any memory that the GPU reaches, by pointers stored earlier.
/// The pointers that such memory holds are kept, unless the kernel is given a way to write them.
void forgetDeviceData(State &state, llvm::ArrayRef<ObjectId> writable) {
  World &world = state.world();
  for (const auto &[id, object] : State::Objects(state.objects())) {
    const bool isWritable = llvm::is_contained(writable, id);
    if (isOnlyForHost(*object) ||
        (!isWritable && (object->space == Space::Unknown || object->contents.cells().empty())))
      continue;
    Contents kept(Background::unknown(world.lost(id)));
    for (const Cell &cell : object->contents.cells())
      if (cell.value.object != 0 && !isWritable)
        kept.insert(cell);
    Object &changed = state.edit(id);
    changed.contents = std::move(kept);
    if (isWritable)
      changed.written = world.now();
  }
}

} // namespace

void launchWith(Interpreter &interpreter, State &state, const Routine *kernel, ir::Name name,
                llvm::ArrayRef<ir::Argument> arguments) {
  const ir::Call call{.arguments = arguments};
  TermReader reader(interpreter, state, call);
  Launch launch{kernel, name};
  llvm::SmallVector<ObjectId> writable;
  for (const auto [index, argument] : llvm::enumerate(arguments)) {
    const Meaning passed = reader.argument(index);
    if (passed.type->kind == ir::TypeKind::Pointer && !argument.byReference) {
      Operand &operand = launch.pointers.emplace_back(reader.operand(passed));
      operand.argument = &argument;
      operand.side = contracts::Side::Device;
    }
    state.visitReachable(passed.value, [&](ObjectId id, const Object &) {
      if (id != passed.value.object || !argument.readOnly)
        writable.push_back(id);
    });
  }
  interpreter.send(launch, state);
  forgetDeviceData(state, writable);
  // An untyped buffer holds whatever the last kernel that could write it took it for.
  for (const Operand &operand : launch.pointers) {
    const Object *object = state.find(operand.pointer.object);
    if (object == nullptr || operand.argument->readOnly || object->holds == operand.readAs)
      continue;
    const bool takesType = object->element == nullptr && operand.pointer.number == 0;
    state.edit(operand.pointer.object).holds = takesType ? operand.readAs : nullptr;
  }
}

void launchKernel(Interpreter &interpreter, States &states, const ir::Call &call,
                  const Routine *kernel) {
  constexpr std::size_t configured = 4;
  for (State &state : states) {
    const Object *pointedTo = state.find(interpreter.get(state, call.target).object);
    const Routine *body = pointedTo != nullptr ? pointedTo->callee.body : kernel;
    launchWith(interpreter, state, body, body != nullptr ? body->function->name : call.name,
               llvm::ArrayRef(call.arguments).drop_front(configured));
  }
}

} // namespace cutidy::analysis
