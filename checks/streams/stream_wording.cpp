#include "checks/streams/stream_wording.h"

namespace cutidy::checks {

using analysis::Pending;

std::string nameOf(const Pending &work) {
  return work.byKernel() || work.kind == Pending::Kind::Fetch ? "kernel " + quoted(work.name, "")
                                                              : work.name.str();
}

std::string nameOf(const Context &context, const analysis::Stream &stream) {
  if (stream.isDefault())
    return stream.text ? stream.text.str() : "the default stream";
  // Two calls of one helper write their streams alike, so a variable's own name comes first.
  const std::string held = context.names().ofObject(static_cast<analysis::ObjectId>(stream.id));
  const ir::Name name = held.empty() ? stream.text : ir::Name(held);
  return name ? "stream " + quoted(name) : "another stream";
}

std::string nameOf(const Context &context, const analysis::Conflict &conflict) {
  return quoted(context.textOf(Value::at(conflict.later->object), conflict.later->text
                                                                      ? conflict.later->text
                                                                      : conflict.earlier->text));
}

std::string verbOf(const Pending &work, const Overlap::Use &use, bool isOngoing) {
  if (work.kind == Pending::Kind::Allocation)
    return "allocating";
  if (work.kind == Pending::Kind::Release)
    return "frees";
  if (use.writes)
    return isOngoing ? "writing" : "writes";
  return isOngoing ? "reading" : "reads";
}

void explainOverlap(Draft &draft, const Context &context, const analysis::Conflict &conflict,
                    const Overlap &overlap) {
  const Pending &earlier = *conflict.earlier;
  draft.note(earlier.site.span,
             nameOf(earlier) + " is queued here, on " + nameOf(context, earlier.stream));
  for (const Pending *work : {&earlier, conflict.later})
    if (work->kind == Pending::Kind::Fetch)
      draft.note(work->site.span, nameOf(*work) + " reads it through a texture");
  for (const auto &[work, use] :
       {std::pair(&earlier, overlap.earlier), std::pair(conflict.later, overlap.later)})
    if (use.access != nullptr)
      draft.note(use.access->trail.front()->span,
                 nameOf(*work) + (use.writes ? " writes it here" : " reads it here"));
  draft.causes = {causeAt(context.site()), causeAt(earlier.site)};
  draft.since = earlier.since;
  draft.accomplice = earlier.site;
  draft.isAboutOrder = true;
  draft.claim = Claim::Omission;
}

} // namespace cutidy::checks
