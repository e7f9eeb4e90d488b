#include "checks/registry.h"
#include "checks/support/wording.h"

namespace cutidy::checks {
namespace {

Draft &reportLoss(const analysis::Abandonment &loss, Context &context, const char *when) {
  const Object &object = *loss.object;
  const std::string what = object.kind == Object::Kind::Handle
                               ? "the handle created here"
                               : "the " + std::string(describe(object.space)) + " allocated here";
  Draft &draft = context.report(&object, "{0} is never released{1}", what, when);
  const ir::Span lostAt = context.site().span;
  draft.event = Place::of(object.site);
  draft.causes = {causeAt(object.site), {.span = object.site.span, .possible = true}};
  draft.note(lostAt != object.site.span ? lostAt : ir::Span(), "nothing points to it after this");
  draft.resource = loss.id;
  draft.claim = Claim::NeverReleased;
  draft.since = context.state().world().now();
  return draft;
}

} // namespace

void leak(const Event &event, Context &context) {
  if (const auto *loss = std::get_if<analysis::Abandonment>(&event))
    reportLoss(*loss, context, "");
}

void leakOnError(const Event &event, Context &context) {
  const auto *loss = std::get_if<analysis::Abandonment>(&event);
  const auto isSure = [](const analysis::Decision &decision) { return !decision.lost; };
  if (loss != nullptr && llvm::all_of(context.state().decisions, isSure))
    reportLoss(*loss, context, " if a later step fails").claim = Claim::NotAlwaysReleased;
}

} // namespace cutidy::checks
