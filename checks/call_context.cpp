#include "checks/registry.h"
#include "checks/support/wording.h"

namespace cutidy::checks {

void callContext(const Event &event, Context &context) {
  using Kind = analysis::ForbiddenCall::Kind;
  const auto *call = std::get_if<analysis::ForbiddenCall>(&event);
  if (call == nullptr)
    return;
  const std::string callee = quoted(call->callee, "CUDA");
  if (call->kind == Kind::InForkedChild) {
    context.report(
        nullptr, "{0} is called in a forked child, which cannot use the CUDA context of its parent",
        callee);
    return;
  }
  Draft &draft =
      call->kind == Kind::InCallback
          ? context
                .report(nullptr, "{0} is called in a stream callback, where CUDA must not be",
                        callee)
                .note(call->cause.span, "the callback is queued here")
          : context
                .report(
                    nullptr,
                    "{0} is called in a destructor that runs after 'main', when CUDA has shut down",
                    callee)
                .note(call->cause.span, "this global is destroyed then");
  draft.causes.push_back({call->cause.span, call->cause.span});
}

} // namespace cutidy::checks
