#include "checks/registry.h"
#include "checks/support/wording.h"

namespace cutidy::checks {
namespace {

/// Whether the operand goes to a parameter that the kernel never mentions.
bool isIgnored(const Event &event, const Operand &operand) {
  const auto *launch = std::get_if<Launch>(&event);
  if (launch == nullptr || launch->kernel == nullptr || launch->kernel->function->broken)
    return false;
  return llvm::none_of(launch->kernel->body().code, [&](const ir::Instruction &instruction) {
    return instruction.op == ir::Op::Local &&
           instruction.number == operand.argument - launch->arguments.data();
  });
}

} // namespace

void symbolMisuse(const Event &event, Context &context) {
  for (const Operand &operand : cudaOperands(event)) {
    const Object *object = operand.object;
    if (object == nullptr || object->space == Space::Unknown || operand.argument == nullptr)
      continue;
    if (operand.side != contracts::Side::Symbol) {
      if (object->space == Space::Symbol && !operand.pointer.isDeviceAddress &&
          operand.side != contracts::Side::Cpu &&
          (operand.isUsed || (operand.isArgument && !isIgnored(event, operand))))
        context
            .report(object,
                    "{0} is given the device variable {1} as a pointer, but on the host its "
                    "address is only a name",
                    actionOf(event), quoted(object->name))
            .note(object->site.span,
                  "copy it as a symbol, or ask cudaGetSymbolAddress for its address");
      continue;
    }
    if (object->space == Space::Symbol ||
        (object->space == Space::Managed && object->variable != nullptr))
      continue;
    // `cudaMemcpyToSymbol` takes its symbol by reference, so `&symbol` arrives as a temporary that
    // holds the address.
    const analysis::Cell *held = object->contents.find(0, analysis::pointerSize);
    const Object *pointee =
        held != nullptr && !object->name ? context.state().find(held->value.object) : nullptr;
    if (pointee != nullptr && pointee->space == Space::Symbol) {
      Draft &draft = context.report(
          object, "the symbol copy is given the address of {0}, not the variable itself",
          quoted(pointee->name));
      if (const Origin *taken = held->value.originIf(Origin::Kind::AddressOf);
          taken != nullptr && taken->instruction->text &&
          operand.argument->form == ir::Form::AddressOf && held->value.number == 0)
        draft.replace(operand.argument->whole, taken->instruction->text.str());
    } else if (object->kind == Object::Kind::Literal) {
      context.report(object, "the symbol copy is given a string, but takes the variable itself");
    } else {
      noteOrigin(
          context.report(
              object,
              "the symbol copy is given {0}, which is not a __device__ or __constant__ variable",
              nameOf(context, operand)),
          context, nameOf(context, operand), object);
    }
  }
}

} // namespace cutidy::checks
