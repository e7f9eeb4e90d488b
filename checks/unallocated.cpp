#include "checks/launches/samples.h"
#include "checks/registry.h"
#include "checks/support/wording.h"

namespace cutidy::checks {
namespace {

Draft &report(Context &context, const Value &pointer, const std::string &action,
              const std::string &name) {
  Draft &draft = context.report(nullptr, "{0} is given {1}, which {2}", action, name,
                                pointer.undefined ? "was never assigned" : "is null");
  draft.claim = Claim::Omission;
  // Every later use of the same pointer is the same mistake.
  draft.causes.push_back({context.site().frame->routine->function->span, {.file = ir::Name(name)}});
  return draft;
}

/// Whether the kernel's tests of its indices keep every thread of this launch away from the
/// argument, as `if (blockIdx.x > 0)` does in a grid of one block.
bool isOutOfReach(const Launch &launch, const Operand &operand, const Context &context) {
  const Binding &binding = launch.binding;
  if (binding.footprint == nullptr || !binding.footprint->isWhole || !operand.isArgument)
    return false;
  const auto accesses =
      llvm::make_filter_range(binding.footprint->accesses, [&](const Footprint::Access &access) {
        const Footprint::Buffer &buffer = binding.footprint->buffers[access.buffer];
        return buffer.global == nullptr && buffer.isFollowed &&
               std::cmp_equal(buffer.slot.parameter, operand.argument - launch.arguments.data());
      });
  if (accesses.empty())
    return false;
  const std::optional<Valuation> sample = Samples(context.state(), binding).all(1000);
  if (!sample)
    return false;
  SizedLaunch sized(binding, context.symbols(), *sample);
  // A launch that spells out `nullptr` also says that the data never leads to the one access.
  const bool isSpeltOut = operand.argument->form != ir::Form::Named && operand.pointer.isNull();
  return sized.starts() && llvm::none_of(accesses, [&](const Footprint::Access &access) {
           return sized.mayReach(access, Range()) &&
                  !(isSpeltOut && llvm::hasSingleElement(accesses) && sized.dependsOnData(access));
         });
}

} // namespace

void unallocated(const Event &event, Context &context) {
  if (const auto *release = std::get_if<analysis::Release>(&event);
      release != nullptr && release->pointer.undefined && !contracts::isHostFamily(release->family))
    report(context, release->pointer, std::string(release->callee),
           quoted(context.textOf(release->pointer, release->text), "a pointer"));
  const auto *transfer = std::get_if<Transfer>(&event);
  // A kernel that does without one buffer may, in that mode, do without others.
  if (transfer == nullptr && llvm::any_of(cudaOperands(event), [](const Operand &operand) {
        return operand.pointer.isNull() && !operand.isUsed;
      }))
    return;
  for (const Operand &operand : cudaOperands(event)) {
    // A copy of zero bytes needs no memory, and libraries accept null for optional arguments.
    const bool isSized =
        context.state().facts.range(operand.bytes.number).high > 0 && operand.rows != 0;
    const bool isNeeded =
        transfer == nullptr
            ? operand.isUsed
            : isSized && (transfer->isCopy || transfer->isFill || operand.pointer.undefined ||
                          (operand.argument != nullptr && operand.argument->place != 0));
    if (!isNeeded || !(operand.pointer.isNull() || operand.pointer.undefined))
      continue;
    if (const auto *launch = std::get_if<Launch>(&event);
        launch != nullptr && isOutOfReach(*launch, operand, context))
      continue;
    Draft &draft = report(context, operand.pointer, actionOf(event), nameOf(context, operand));
    draft.culprit = operand.argument;
    // A kernel may skip an optional buffer, but a copy or a memset of some bytes cannot.
    const Origin *assigned = operand.pointer.originIf(Origin::Kind::Assigned);
    if (assigned == nullptr || transfer == nullptr || !(transfer->isCopy || transfer->isFill) ||
        !operand.bytes.number.isKnown() || context.symbols().isLost(operand.bytes.number) ||
        assigned->site.frame != context.site().frame)
      continue;
    draft.note(assigned->site.span, "it is set to null here").claim = Claim::OmissionOnSomePath;
    draft.isAboutNull = true;
    draft.since = assigned->site.frame->start;
  }
}

} // namespace cutidy::checks
