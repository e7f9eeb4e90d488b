#include "driver/causes.h"

namespace cutidy::driver {

using checks::Cause;
using checks::Draft;
using checks::Place;

namespace {

/// The call site through which the blamed code reaches the event. Empty if both are in one
/// function.
ir::Span handover(const Draft &draft) {
  llvm::ArrayRef<Place::Step> event = draft.event.steps;
  llvm::ArrayRef<Place::Step> blamed = draft.blamed.steps;
  while (event.size() > 1 && blamed.size() > 1 && event.back().span == blamed.back().span) {
    event = event.drop_back();
    blamed = blamed.drop_back();
  }
  return event.size() > 1 ? event.back().span : ir::Span();
}

} // namespace

Causes::Key Causes::keyOf(const ir::Span &span, const ir::Span &detail) {
  return {span.file.identity(), span.offset, detail.file.identity(), detail.offset};
}

bool Causes::claim(const Draft &draft, const ir::Span &reportedAt, bool isBlamed) {
  const ir::Span &event = draft.event.steps.front().span;
  const ir::Span call = isBlamed ? handover(draft) : ir::Span();
  llvm::SmallVector<Key> own;
  for (const Cause &cause : draft.causes) {
    // An event inside a library is keyed by the user's call site, so that each such call gets its
    // own finding.
    Key key = keyOf(!isBlamed && cause.span == event ? reportedAt : cause.span, cause.detail);
    if (taken_.contains(key))
      return false;
    if (call.file && cause.span == event)
      key = keyOf(event, call);
    if (taken_.contains(key) || reached_.contains(key))
      return false;
    if (!cause.possible)
      own.push_back(key);
  }
  taken_.insert(own.begin(), own.end());
  if (call.file)
    reached_.insert(keyOf(event, {}));
  return true;
}

} // namespace cutidy::driver
