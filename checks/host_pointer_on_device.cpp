#include "checks/registry.h"
#include "checks/support/wording.h"

namespace cutidy::checks {

namespace {

/// Whether a function on the call stack queries if the GPU can access pageable memory. Such code
/// passes host pointers to the device on purpose.
bool asksAboutPageableAccess(const Site &site) {
  for (const analysis::Frame *frame = site.frame; frame != nullptr; frame = frame->caller)
    if (frame->routine->effects.asksAboutPageableAccess)
      return true;
  return false;
}

void checkWrapped(const analysis::TensorMisuse &misuse, Context &context) {
  if (misuse.kind != analysis::TensorMisuse::Kind::WrapsForGpu ||
      !contracts::isPageable(misuse.memory.space()))
    return;
  const std::string name = nameOf(context, misuse.memory);
  Draft &draft =
      context.report(misuse.memory.object, "{0} is {1}, but is made into a tensor on a GPU", name,
                     describe(misuse.memory.space()));
  noteOrigin(draft.restOn(*misuse.memory.object), context, name, misuse.memory.object);
  draft.suggest(context.site().span, "wrap it for the CPU, and then copy it with to()");
}

} // namespace

void hostPointerOnDevice(const Event &event, Context &context) {
  if (const auto *misuse = std::get_if<analysis::TensorMisuse>(&event))
    checkWrapped(*misuse, context);
  // A host pointer on the device side of a copy is reported by the copy-direction check.
  if (const auto *transfer = std::get_if<Transfer>(&event); transfer != nullptr && transfer->isCopy)
    return;
  for (const Operand &operand : cudaOperands(event)) {
    const bool isBelieved = operand.space() == Space::Unknown && operand.object != nullptr &&
                            operand.object->usedOnHost != 0 && operand.object->usedOnDevice == 0 &&
                            !context.program().mayShareMemory();
    if (operand.side != contracts::Side::Device || !operand.isUsed ||
        !(contracts::isPageable(operand.space()) || isBelieved) || operand.bytes.number == 0)
      continue;
    const std::string name = operand.isArgument
                                 ? nameOf(context, operand)
                                 : "a pointer in " + quoted(operand.argument->text, "an argument");
    if (asksAboutPageableAccess(context.site()))
      return;
    Draft &draft = context.report(
        operand.object, "{0} uses {1} on the device, but it points to {2}", actionOf(event), name,
        isBelieved ? "host memory" : describe(operand.space()));
    if (isBelieved)
      restOnUse(draft, context, name, *operand.object);
    else
      noteOrigin(draft.restOn(*operand.object), context, operand.isArgument ? name : "the memory",
                 operand.object);
    if (operand.object->isDescription)
      draft.notes = {{operand.argument->span, "a tensor's sizes and strides are kept on the host"}};
  }
}

} // namespace cutidy::checks
