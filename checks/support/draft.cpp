#include "checks/support/draft.h"

namespace cutidy::checks {

using analysis::Site;

Cause causeAt(const Site &site) {
  return {site.span, site.frame != nullptr ? site.frame->call : site.span};
}

Place Place::of(const Site &site) {
  Place place;
  ir::Span span = site.span;
  if (site.frame == nullptr)
    place.steps.push_back({span});
  for (const analysis::Frame *frame = site.frame; frame != nullptr; frame = frame->caller) {
    const ir::Function &function = *frame->routine->function;
    place.steps.push_back(
        {span.file ? span : function.span, function.name, function.extent, function.library});
    span = frame->call;
  }
  return place;
}

Draft &Draft::note(const ir::Span &span, std::string text) {
  if (span.file)
    notes.push_back({span, std::move(text)});
  return *this;
}

Draft &Draft::suggest(const ir::Span &span, std::string text) {
  if (span.file)
    notes.push_back({.span = span, .text = std::move(text), .isSuggestion = true});
  return *this;
}

Draft &Draft::replace(const ir::Span &span, std::string text) {
  if (span.length != 0)
    edits.push_back({span, std::move(text)});
  return *this;
}

Draft &Draft::insert(ir::Span span, std::string text) {
  if (std::exchange(span.length, 0) != 0)
    edits.push_back({span, std::move(text)});
  return *this;
}

Draft &Draft::blame(const Site &site) {
  // If the blamed code is on the event's line, keep the event's column, which readers expect.
  const ir::Span &own = event.steps.front().span;
  if (site.span.file && (site.span.file != own.file || site.span.line != own.line))
    blamed = Place::of(site);
  causes.push_back({site.span});
  accomplice = site;
  return *this;
}

Draft &Draft::restOn(const analysis::Object &object) {
  evidence = analysis::weaker(evidence, object.evidence);
  isAboutKind = true;
  return *this;
}

} // namespace cutidy::checks
