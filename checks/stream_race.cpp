#include "checks/registry.h"
#include "checks/streams/stream_wording.h"

namespace cutidy::checks {

void streamRace(const Event &event, Context &context) {
  const auto *conflict = std::get_if<analysis::Conflict>(&event);
  if (conflict == nullptr || conflict->isOnHost)
    return;
  const std::optional<Overlap> overlap = findOverlap(context.state(), *conflict);
  if (!overlap)
    return;
  const analysis::Pending &earlier = *conflict->earlier;
  const analysis::Pending &later = *conflict->later;
  const std::string first = nameOf(context, earlier.stream);
  const std::string second = nameOf(context, later.stream);
  Draft &draft = context.report(
      conflict->object, "{0} {1} {2} on {3} while {4} may still be {5} it on {6}", nameOf(later),
      verbOf(later, overlap->later, false), nameOf(context, *conflict), second, nameOf(earlier),
      verbOf(earlier, overlap->earlier, true), first == second ? "another stream" : first);
  explainOverlap(draft, context, *conflict, *overlap);
  if (later.stream.isDefault() != earlier.stream.isDefault()) {
    const bool isLater = later.stream.isDefault();
    draft.suggest((isLater ? context.site() : earlier.site).span,
                  llvm::formatv("the default stream does not take turns with {0}; queue this there",
                                isLater ? first : second));
  } else {
    draft.suggest(context.site().span,
                  llvm::formatv("record an event on {0} after that work, and make {1} wait for it "
                                "with cudaStreamWaitEvent before this",
                                first, first == second ? "this stream" : second));
  }
}

} // namespace cutidy::checks
