#include "checks/frameworks/operators.h"

#include "checks/support/wording.h"

namespace cutidy::checks {

using analysis::Frame;

const Frame &entryOf(const Site &site) {
  const Frame *frame = site.frame;
  while (frame->caller != nullptr)
    frame = frame->caller;
  return *frame;
}

const Frame &operatorOf(const Site &site) {
  const Frame *frame = site.frame;
  for (; frame->caller != nullptr; frame = frame->caller)
    if (const ir::Function &function = *frame->routine->function;
        function.takesTensors && !function.library && function.role != ir::Role::Lambda)
      break;
  return *frame;
}

Site siteIn(const Frame &call, Site site) {
  while (site.frame != &call && !call.routine->function->extent.contains(site.span))
    site = {site.frame->call, site.frame->caller};
  return site;
}

void gatherUnder(Draft &draft, const Context &context, const Frame &call) {
  const ir::Function &function = *call.routine->function;
  draft.gatheredUnder = function.span;
  draft.causes = {{draft.causes.front().span, {.file = draft.check}}};
  draft.causes.push_back({function.span, {.file = draft.check}});
  // No flag that a helper tests can make this right.
  draft.since = context.state().world().now();
  // A dispatch macro's lambda is analysed on its own too, but only its operator shows the whole.
  draft.isLatent |= function.role == ir::Role::Lambda && !function.takesTensors;
}

bool isStream(const Context &context, ir::Name type) {
  return contracts::familyOfHandle(context.type(type)->element.text()) == "stream";
}

std::string subjectOf(const analysis::Submission &work) {
  if (!work.isLaunch)
    return work.callee.str();
  return work.callee ? "kernel " + quoted(work.callee) : "a kernel";
}

std::string nameOfTensor(const Object &memory) {
  return memory.tensor->name ? "tensor " + quoted(memory.tensor->name) : "a tensor";
}

} // namespace cutidy::checks
