#include "checks/registry.h"
#include "checks/support/wording.h"

namespace cutidy::checks {

void hostDeref(const Event &event, Context &context) {
  const auto *access = std::get_if<HostAccess>(&event);
  if (access == nullptr || access->object == nullptr ||
      !contracts::isDeviceOnly(access->object->space))
    return;
  const Object &object = *access->object;
  const std::string name = quoted(access->text, "the pointer");
  const std::string actor = access->callee ? quoted(access->callee) : "host code";
  const char *verb = access->writes ? "writes" : "reads";
  Draft &draft =
      object.space == Space::Symbol && !access->pointer.isDeviceAddress
          ? context.report(&object, "{0} {1} the device variable {2} directly", actor, verb,
                           quoted(object.name))
          : context.report(&object, "{0} {1} device memory through {2}", actor, verb, name);
  noteOrigin(draft, context, name, &object);
  // A helper that has just copied it as device memory is not on its path for host memory.
  draft.since = std::max(draft.since, object.usedOnDevice);

  // Handing the wrong pointer to a function is one mistake, however often that function uses it.
  const analysis::Frame *receiver = nullptr;
  for (const analysis::Frame *frame = context.site().frame;
       frame != nullptr && frame->depth > 0 && frame->start > object.birth; frame = frame->caller)
    if (receiver == nullptr && !frame->routine->function->library)
      receiver = frame;
  if (receiver != nullptr && object.kind == Object::Kind::Allocation)
    draft.causes.push_back({receiver->call, object.site.span});
}

} // namespace cutidy::checks
