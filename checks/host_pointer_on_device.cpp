#include "checks/registry.h"
#include "checks/support/wording.h"

namespace cutidy::checks {

namespace {

/// Code that asks whether the GPU can reach pageable memory means to use that.
bool asksAboutPageableAccess(const Site &site) {
  for (const analysis::Frame *frame = site.frame; frame != nullptr; frame = frame->caller)
    if (frame->routine->effects.asksAboutPageableAccess)
      return true;
  return false;
}

} // namespace

void hostPointerOnDevice(const Event &event, Context &context) {
  // For a copy, the kind or the order is what is wrong.
  if (const auto *transfer = std::get_if<Transfer>(&event); transfer != nullptr && transfer->isCopy)
    return;
  for (const Operand &operand : cudaOperands(event)) {
    if (operand.side != contracts::Side::Device || !operand.isUsed ||
        !contracts::isPageable(operand.space()) || operand.bytes.number == 0)
      continue;
    const std::string name = operand.isArgument
                                 ? nameOf(operand)
                                 : "a pointer in " + quoted(operand.argument->text, "an argument");
    if (asksAboutPageableAccess(context.site()))
      return;
    Draft &draft =
        context.report(operand.object, "{0} uses {1} on the device, but it points to {2}",
                       actionOf(event), name, describe(operand.space()));
    noteOrigin(draft.restOn(*operand.object), context, operand.isArgument ? name : "the memory",
               operand.object);
  }
}

} // namespace cutidy::checks
