#include "analysis/values/valuation.h"
#include "checks/registry.h"
#include "checks/support/wording.h"

namespace cutidy::checks {
namespace {

using analysis::DeviceUse;
using analysis::Range;
using Kind = DeviceUse::Kind;

/// Whether the two can differ on a machine with two GPUs. Nothing shows that a program is run with
/// more, or with more threads than that: `else` after `if (thread == 0)` often means thread 1.
/// An input that also gives a buffer its size is not 0 or 1 in any ordinary run.
bool mayDifferOnTwoGpus(const Context &context, const Polynomial &first, const Polynomial &second) {
  const analysis::Symbols &symbols = context.symbols();
  std::vector<analysis::Valuation> samples(1);
  constexpr std::size_t mostInputs = 4;
  for (const analysis::Symbol input : inputsIn(symbols, {first, second})) {
    if (symbols.evidenceOf(Polynomial::of(input)).reason != analysis::Reason::Input ||
        symbols[input].sizesMemory || samples.empty() || samples.front().size() == mostInputs)
      return false;
    for (const analysis::Valuation &shorter : std::exchange(samples, {}))
      for (const std::int64_t number : {0, 1, 2})
        if (context.state().facts.truth(Polynomial::of(input) - number) != true)
          samples.emplace_back(shorter)[input] = number;
  }
  return llvm::any_of(samples, [&](const analysis::Valuation &sample) {
    const auto isOfTwo = [&](const Polynomial &device) {
      return device.isConstant() ||
             Range{0, 1}.contains(evaluate(symbols, device, sample).value_or(-1));
    };
    return isOfTwo(first) && isOfTwo(second) && evaluate(symbols, first - second, sample) != 0;
  });
}

/// Whether two devices surely differ, or do for some input of the program. A context may be on
/// any device.
bool mayDiffer(const Context &context, const Polynomial &first, const Polynomial &second) {
  const analysis::Symbols &symbols = context.symbols();
  // Code that loops over the devices expects more than one, wherever their number comes from.
  const auto isCount = [&](analysis::Symbol symbol) { return symbols[symbol].countsDevices; };
  for (const Polynomial &device : {first, second})
    if (!device.isKnown() || analysis::contextIn(device) != 0 ||
        (symbols.isLost(device) && !llvm::all_of(device.symbols(), isCount)))
      return false;
  const Polynomial gap = context.state().facts.resolve(first - second);
  if (const std::optional<bool> differ = context.state().facts.truth(gap))
    return *differ;
  return (gap.terms().size() == 1 && llvm::all_of(gap.symbols(), isCount)) ||
         mayDifferOnTwoGpus(context, context.state().facts.resolve(first),
                            context.state().facts.resolve(second));
}

bool areTwoContexts(const Context &context, const Polynomial &first, const Polynomial &second) {
  const auto isNew = [&](const Polynomial &device) {
    return context.symbols()[analysis::contextIn(device)].isNewContext;
  };
  return isNew(first) && isNew(second) && !first.sameAs(second);
}

/// An event can only be recorded on a stream of its own context, even if both are on one device.
void checkContexts(const DeviceUse &use, Context &context) {
  if (use.kind != Kind::Record || use.partner == nullptr ||
      !areTwoContexts(context, use.object->device, use.partner->device))
    return;
  const std::string event = quoted(use.text, "an event");
  const std::string stream = quoted(use.partnerText, "its stream");
  Draft &draft =
      context.report(use.object, "{0} is given {1}, which belongs to another context than {2}",
                     use.callee.text(), event, stream);
  draft.note(use.object->site.span, event + " is made here");
  draft.note(use.partner->site.span, stream + " is made here");
  draft.causes.push_back(causeAt(use.object->site));
  draft.suggest(use.object->site.span, "make both with the same context current");
}

std::string nameOfDevice(const Context &context, const Polynomial &device) {
  return device.isConstant() ? context.print(device) : "'" + context.print(device) + "'";
}

/// Memory from a pool is not covered by `cudaDeviceEnablePeerAccess`.
bool mayBeShared(const Context &context, const Object &memory) {
  return context.program().mayShareMemory() ||
         context.program().everDoes(memory.streamOrdered ? contracts::Verb::Grant
                                                         : contracts::Verb::Share);
}

} // namespace

void wrongDevice(const Event &event, Context &context) {
  const auto *use = std::get_if<DeviceUse>(&event);
  if (use == nullptr)
    return;
  checkContexts(*use, context);
  const Polynomial &needed =
      use->partner != nullptr ? use->partner->device : context.state().device;
  if (!mayDiffer(context, use->object->device, needed) ||
      (use->kind == Kind::Memory && mayBeShared(context, *use->object)))
    return;
  const std::string name = quoted(use->text, "an object");
  const std::string other = use->partner != nullptr
                                ? quoted(use->partnerText, "the other") + " belongs to device " +
                                      nameOfDevice(context, needed)
                                : "device " + nameOfDevice(context, needed) + " is current";
  const bool isKernel = use->kind == Kind::Launch || use->kind == Kind::Memory;
  Draft &draft = context.report(use->object, "{0} {1} {2}, which belongs to device {3}, but {4}",
                                isKernel ? "kernel " + quoted(use->callee, "") : use->callee.str(),
                                use->kind == Kind::Launch ? "is launched on" : "is given", name,
                                nameOfDevice(context, use->object->device), other);
  draft.note(use->object->site.span, name + " is made here");
  draft.causes.push_back(causeAt(use->object->site));
  // A function that selects no device is right in itself, and works on its caller's.
  draft.isAboutOrder =
      use->partner == nullptr && !context.site().frame->routine->effects.selectsDevice;
  if (use->partner != nullptr)
    draft.suggest(use->object->site.span, "make both with the same device current");
  else if (use->kind == Kind::Memory)
    draft.suggest(context.site().span,
                  use->object->streamOrdered
                      ? "memory from a pool needs cudaMemPoolSetAccess before a peer can use it"
                      : "nothing enables peer access; call cudaSetDevice before this launch");
  else
    draft.suggest(context.site().span, "call cudaSetDevice for its device before this");
  if (use->thread.span.file && use->partner == nullptr)
    draft.note(use->thread.span, "this thread starts on device 0, whichever its parent has chosen");
}

} // namespace cutidy::checks
