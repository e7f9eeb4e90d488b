#include "checks/support/wording.h"

namespace cutidy::checks {
namespace {

/// The object's size for a message: "n 'float' elements" if it divides exactly, else in bytes.
std::string amountOf(const Context &context, const Object &object) {
  if (object.isPitched())
    return llvm::formatv("{0} rows of {1} bytes", context.print(object.rows),
                         context.print(object.width.number));
  const Polynomial &bytes = object.extent.number;
  if (!bytes.isKnown())
    return "";
  const bool isTyped = object.element != nullptr && object.element->size > 1;
  const Polynomial count =
      isTyped ? bytes.dividedExactlyBy(object.element->size) : Polynomial::unknown();
  if (!count.isKnown())
    return context.print(bytes) + " bytes";
  return llvm::formatv("{0} '{1}' element{2}", context.print(count), spelling(object.element),
                       count == 1 ? "" : "s");
}

bool isRunning(const analysis::Frame *frame, const Site &now) {
  for (const analysis::Frame *active = now.frame; active != nullptr; active = active->caller)
    if (active == frame)
      return true;
  return false;
}

} // namespace

std::string quoted(ir::Name text, llvm::StringRef otherwise) {
  return text ? "'" + text.str() + "'" : otherwise.str();
}

std::string nameOf(const Operand &operand) {
  if (operand.argument == nullptr || !operand.argument->text)
    return "the buffer";
  const char *role = operand.writes ? "the destination in " : "the source in ";
  return (operand.isArgument ? "" : role) + quoted(operand.argument->text);
}

std::string spelling(const ir::Type *type) {
  return type->spelling.str();
}

std::string actionOf(const Event &event) {
  if (const auto *launch = std::get_if<Launch>(&event))
    return launch->name ? "kernel " + quoted(launch->name) : "the kernel";
  if (const auto *allocation = std::get_if<Allocation>(&event))
    return allocation->contract->name;
  const auto *transfer = std::get_if<Transfer>(&event);
  if (transfer == nullptr)
    return "host code";
  if (transfer->isCopy || transfer->isFill)
    return transfer->isCopy ? "copy" : "memset";
  return transfer->contract->name;
}

void noteOrigin(Draft &draft, const Context &context, const std::string &name,
                const Object *object) {
  if (object == nullptr)
    return;
  // A long formula tells the reader less than the line that it comes from.
  constexpr std::size_t longestAmount = 72;
  std::string amount = amountOf(context, *object);
  if (amount.size() > longestAmount)
    amount.clear();
  const std::string what =
      llvm::formatv("{0}{1}{2}", amount, amount.empty() ? "" : " of ", describe(object->space));
  if (object->kind == Object::Kind::Local || object->kind == Object::Kind::Global) {
    draft.note(object->site.span,
               llvm::formatv("{0} is declared here as {1}", quoted(object->name, name),
                             object->space == Space::Symbol && !amount.empty()
                                 ? amount + " on the device"
                                 : what));
    return;
  }
  if (object->kind == Object::Kind::Unknown && object->loadedFrom) {
    draft.note(object->site.span,
               llvm::formatv("{0} is only ever set to {1}, such as that allocated here", name,
                             object->space == Space::Unknown
                                 ? "memory from " + std::string(object->family)
                                 : std::string(describe(object->space))));
    return;
  }
  if (object->kind == Object::Kind::Handle) {
    draft.note(object->site.span, name + " is created here");
    return;
  }
  bool first = true;
  Site site = object->site;
  while (site.span.file) {
    const bool isLibrary = site.frame != nullptr && site.frame->routine->function->library;
    if (!isLibrary)
      draft.note(site.span, std::exchange(first, false)
                                ? llvm::formatv("{0} is allocated here as {1}", name, what).str()
                                : "by way of this call");
    if (site.frame == nullptr || site.frame->depth == 0 || isRunning(site.frame, context.site()))
      break;
    site = {site.frame->call, site.frame->caller};
  }
}

void noteRelease(Draft &draft, const Context &context, const std::string &name,
                 const Object &object) {
  if (object.kind != Object::Kind::Unknown)
    noteOrigin(draft, context, name, &object);
  bool first = true;
  const Place released = Place::of(object.releaseSite);
  for (const Place::Step &step : released.steps) {
    if (step.library)
      continue;
    const char *what = object.reset ? "the device is reset here" : "it is released here";
    draft.note(step.span, std::exchange(first, false) ? what : "by way of this call");
  }
  draft.causes.push_back(
      {object.releaseSite.span, object.reset ? object.releaseSite.span : object.site.span});
}

} // namespace cutidy::checks
