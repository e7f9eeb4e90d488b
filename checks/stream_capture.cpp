#include "checks/registry.h"
#include "checks/streams/stream_wording.h"

namespace cutidy::checks {
namespace {

using analysis::CaptureMisuse;
using Kind = CaptureMisuse::Kind;

void reportReplay(const CaptureMisuse &misuse, Context &context) {
  const analysis::Pending &work = *misuse.work;
  Draft &draft = context.report(nullptr, "the graph {0} {1}, which no longer exists",
                                work.writes ? "writes" : "reads", quoted(work.text, "memory"));
  draft.note(work.site.span, nameOf(work) + " is captured here; the graph keeps the address only")
      .note(work.goneAt.span, "the memory ends here; keep it for as long as the graph is launched");
  draft.causes.push_back({work.goneAt.span});
  draft.since = work.since;
}

/// What is wrong, and what to do about it.
std::pair<std::string, std::string> describe(const CaptureMisuse &misuse, const Context &context) {
  const std::string origin = nameOf(context, misuse.capture->members.front().stream);
  const std::string callee = misuse.callee.str();
  const std::string during = " while " + origin + " is being captured";
  switch (misuse.kind) {
  case Kind::LegacyUsed:
    return {quoted(misuse.callee, "a launch") + " is queued on the default stream" + during,
            "queue it on " + origin + ", or move it out of the capture"};
  case Kind::Waits:
    return {callee + " waits for work that is only being captured, on " + origin,
            "wait after the graph is launched"};
  case Kind::WaitsForDevice:
    return {callee + " waits for the whole device" + during,
            "wait for one stream that is not captured, or wait after the capture"};
  case Kind::Allocates:
    return {callee + " is not allowed" + during,
            "do this outside the capture, or use cudaMallocAsync and cudaFreeAsync"};
  case Kind::EndsElsewhere:
    if (misuse.thread.span.file)
      return {"the capture is ended in another thread than the one that began it",
              "end it in that thread, or begin it in relaxed mode"};
    return {"the capture is ended on a stream that only joined it", "end it on " + origin};
  case Kind::Unjoined:
    return {"the capture ends before " + nameOf(context, misuse.member->stream) + " has rejoined " +
                origin,
            "record an event after that stream's last work, and make " + origin + " wait for it"};
  default:
    return {nameOf(*misuse.work) +
                " runs once, on the default stream, and is left out of the graph that " + origin +
                " is capturing",
            "queue it on " + origin};
  }
}

} // namespace

void streamCapture(const Event &event, Context &context) {
  const auto *misuse = std::get_if<CaptureMisuse>(&event);
  if (misuse == nullptr)
    return;
  if (misuse->kind == Kind::MemoryGone) {
    reportReplay(*misuse, context);
    return;
  }
  if (misuse->kind == Kind::LegacyCaptured) {
    context.report(nullptr, "the legacy default stream cannot be captured");
    return;
  }
  const auto [fault, advice] = describe(*misuse, context);
  Draft &draft = context.report(nullptr, "{0}", fault);
  draft.note(misuse->capture->site.span, "the capture begins here");
  draft.since = misuse->capture->since;
  draft.isAboutOrder = true;
  if (misuse->thread.span.file)
    draft.note(misuse->thread.span, "this runs in the thread that is started here");
  if (misuse->kind == Kind::Unjoined) {
    draft.note(misuse->member->site.span, "its last work is queued here");
    draft.claim = Claim::Omission;
  }
  if (misuse->kind == Kind::Escapes) {
    draft.blame(misuse->work->site);
    draft.causes = {{misuse->work->site.span}};
  }
  draft.suggest((misuse->kind == Kind::Escapes ? misuse->work->site : context.site()).span, advice);
}

} // namespace cutidy::checks
