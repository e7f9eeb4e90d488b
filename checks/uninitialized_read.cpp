#include "checks/registry.h"
#include "checks/support/wording.h"

namespace cutidy::checks {

namespace {

bool isNewDeviceMemory(const Object &object) {
  if (object.tensor != nullptr)
    return object.kind == Object::Kind::Elements && !contracts::isPageable(object.space);
  return object.kind == Object::Kind::Allocation && object.space == Space::Device;
}

} // namespace

void uninitializedRead(const Event &event, Context &context) {
  // Work captured into a graph runs later, by when the buffer may have been written.
  if (context.state().streams.isCapturing())
    return;
  const auto *transfer = std::get_if<Transfer>(&event);
  for (const Operand &operand : cudaOperands(event)) {
    const Object *object = operand.object;
    if (object == nullptr || !isNewDeviceMemory(*object) || object->written != 0 ||
        object->escaped || !object->exact || operand.bytes.number == 0)
      continue;
    // Benchmarks harmlessly move uninitialised data around on the device. Report it only if it is
    // copied to the host, computed with, or accumulated into.
    const Operand *destination = transfer != nullptr ? transfer->opposite(operand) : nullptr;
    const bool isFetched = destination != nullptr &&
                           !contracts::isDeviceOnly(destination->space()) &&
                           destination->side == contracts::Side::Host;
    const bool isComputedWith =
        transfer != nullptr && !transfer->isCopy && operand.side == contracts::Side::Device;
    if (!operand.accumulates && !(operand.reads && (isFetched || isComputedWith)))
      continue;
    Draft &draft = context.report(
        object, "{0} {1} {2}, which nothing has written; new device memory is not zero",
        actionOf(event), operand.accumulates ? "accumulates into" : "reads",
        nameOf(context, operand));
    noteOrigin(draft, context, nameOf(context, operand), object);
    draft.causes.push_back(causeAt(object->site));
    draft.claim = Claim::Omission;
    draft.isAboutOrder = true;
    draft.isMarker = true;
    draft.mayBeFiller = isFetched;
    for (const Operand &result : cudaOperands(event))
      if (result.writes)
        draft.tainted.push_back(result.pointer.object);
  }
}

} // namespace cutidy::checks
