#include "checks/support/check.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::checks {

report::Location locationOf(const ir::Span &span) {
  return {span.file.str(), span.line, span.column};
}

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
    place.steps.push_back({span.file ? span : function.span, function.name, function.library});
    span = frame->call;
  }
  return place;
}

Draft &Draft::note(const ir::Span &span, std::string text) {
  if (span.file)
    notes.push_back({locationOf(span), std::move(text)});
  return *this;
}

Draft &Draft::replace(const ir::Span &span, std::string text) {
  if (span.length != 0)
    edits.push_back({span.file.str(), span.offset, span.length, std::move(text)});
  return *this;
}

Draft &Draft::blame(const Site &site) {
  // On the event's own line, the event's column is the one that readers expect.
  const ir::Span &own = event.steps.front().span;
  if (site.span.file && (site.span.file != own.file || site.span.line != own.line))
    blamed = Place::of(site);
  causes.push_back({site.span});
  return *this;
}

WrittenArgument Context::asWritten(const ir::Argument &argument) const {
  WrittenArgument result{&argument, site()};
  for (const analysis::Frame *frame = site().frame; frame != nullptr && frame->written != nullptr;
       frame = frame->caller) {
    const ir::Function &function = *frame->routine->function;
    const auto parameters = llvm::ArrayRef(function.locals).take_front(function.parameters);
    const auto *parameter = llvm::find_if(parameters, [&](const ir::Local &local) {
      return local.name && local.name == result.argument->text;
    });
    const auto position = static_cast<std::size_t>(parameter - parameters.begin());
    if (parameter == parameters.end() || position >= frame->written->arguments.size())
      break;
    result = {&frame->written->arguments[position], {frame->call, frame->caller}};
  }
  return result;
}

Place Context::callerThatPassed(ir::Name pointer) const {
  const Site written = asWritten({.text = pointer}).site;
  return written.frame != site().frame ? Place::of(written) : Place();
}

Draft &Context::start(const Object *about, std::string message) {
  Draft &draft = drafts_.emplace_back();
  draft.message = std::move(message);
  draft.event = Place::of(site());
  draft.causes.push_back({site().span});
  draft.since = about != nullptr ? about->birth : 0;
  return draft;
}

llvm::ArrayRef<Operand> cudaOperands(const Event &event) {
  if (const auto *launch = std::get_if<Launch>(&event))
    return launch->pointers;
  const auto *transfer = std::get_if<Transfer>(&event);
  return transfer != nullptr && transfer->contract->cuda ? llvm::ArrayRef(transfer->operands)
                                                         : llvm::ArrayRef<Operand>();
}

} // namespace cutidy::checks
