#include "checks/registry.h"
#include "checks/support/wording.h"

namespace cutidy::checks {
namespace {

void report(Context &context, const Object *object, const std::string &action,
            const std::string &name) {
  if (object == nullptr || !object->released)
    return;
  const char *reset = object->withContext ? "its context was destroyed" : "its device was reset";
  Draft &draft = context.report(object, "{0} uses {1} after {2}", action, name,
                                object->reset ? reset : "it was released");
  noteRelease(draft, context, name, *object);
  draft.isLatent = object->mayBeAlias; // A caller may have made sure that no copy is needed.
}

void reportDangling(const analysis::TensorMisuse &misuse, Context &context) {
  Draft &draft = context.report(nullptr, "this tensor outlives the memory that it wraps, which it "
                                         "neither copies nor owns");
  draft.event = Place::of(misuse.made);
  draft.causes = {{misuse.made.span}};
  draft.since = context.state().world().now();
  if (misuse.memory.object != nullptr)
    draft.note(misuse.memory.object->releaseSite.span, "the memory is released here");
  draft.suggest(misuse.made.span, "clone() it, or give from_blob a deleter");
}

} // namespace

void useAfterFree(const Event &event, Context &context) {
  if (const auto *use = std::get_if<analysis::StaleUse>(&event))
    report(context, use->object, quoted(use->callee, "a launch"),
           quoted(context.textOf(use->pointer, use->text), "a handle"));
  if (const auto *misuse = std::get_if<analysis::TensorMisuse>(&event);
      misuse != nullptr && misuse->kind == analysis::TensorMisuse::Kind::Outlives)
    reportDangling(*misuse, context);
  if (const auto *access = std::get_if<HostAccess>(&event))
    report(context, access->object, "host code",
           quoted(context.textOf(access->pointer, access->text)));
  // Passing a freed pointer is harmless if the kernel never dereferences it.
  const auto *launch = std::get_if<Launch>(&event);
  for (const Operand &operand : cudaOperands(event))
    if (launch != nullptr ? operand.isUsed || launch->kernel == nullptr : !operand.isArgument)
      report(context, operand.object, actionOf(event), nameOf(context, operand));
}

} // namespace cutidy::checks
