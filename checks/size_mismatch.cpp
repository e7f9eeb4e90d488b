#include "checks/registry.h"
#include "checks/support/measures.h"
#include "checks/support/wording.h"

namespace cutidy::checks {
namespace {

using ir::TypeKind;

/// Below this, a number of bytes too easily equals some array's length by chance.
constexpr std::int64_t smallestTellingCount = 17;

/// Whether the types alone show that `size` cannot be meant for elements of this type.
bool cannotMeasure(const Context &context, const Value &size, const ir::Type *element) {
  const ir::Type *used = sizeofIn(size)->type;
  if (used->kind == TypeKind::Vector || used->kind == TypeKind::SmartPointer)
    return element->size > 0 && context.program().elementOf(used) == element;
  if (element->size == 0 || used->size == element->size)
    return false;
  if (isPointer(used))
    return context.program().innermost(context.program().elementOf(used)) == element &&
           !isPointer(element) && (!isOpaque(element) || sizeofIn(size)->instruction->name);
  if (isPointer(element))
    return context.program().elementOf(element) == used && !size.rescaled;
  if (isOpaque(element) || !isScalar(element) || !isScalar(used))
    return false;
  // A factor may make up for a narrower type, and unsigned words get packed into wider ones.
  if (used->size < element->size)
    return !size.rescaled &&
           (size.number.isConstant() || !size.number.dividedExactlyBy(element->size).isKnown()) &&
           !(isOpaque(used) && size.number.dividedExactlyBy(element->size).isKnown());
  return used->kind != TypeKind::Unsigned || element->kind != TypeKind::Unsigned;
}

Draft &reportSizeof(Context &context, const Object *about, const std::string &action,
                    const Value &size, const std::string &name, const ir::Type *element) {
  const Origin &used = *sizeofIn(size);
  const bool isHandle = used.type->kind == TypeKind::Pointer || used.type->kind > TypeKind::Record;
  Draft &draft = context.report(
      about, "{0} is sized by {1}'{2}' ({3} bytes), but the elements of {4} are '{5}' ({6})",
      action, isHandle && !isPointer(element) ? "the size of a whole " : "", spelling(used.type),
      used.type->size, name, spelling(element), element->size);
  // A bare `sizeof(p)` lacks a count as well, which only the author knows.
  correctSizeof(draft.blame(used.site), used, element, !isHandle || size.number != used.type->size);
  return draft;
}

/// Whether some other buffer has this many elements, which makes the number a count.
const Object *arrayOfLength(const Context &context, const Value &size) {
  if (size.measure != Measure::Plain || size.number.terms().empty())
    return nullptr;
  for (const auto &[id, object] : context.state().objects())
    if (!isOpaque(object->element) && object->element->size > 1 &&
        object->extent.measure != Measure::Plain &&
        object->extent.number == size.number * object->element->size)
      return object.get();
  return nullptr;
}

Draft &reportCount(Context &context, const Object *about, const std::string &action,
                   const Polynomial &size, const std::string &name, const ir::Type *element) {
  return context.report(
      about, "{0} is sized by {1}, a count of elements, but takes bytes; each '{2}' of {3} has {4}",
      action, context.print(size), spelling(element), name, element->size);
}

void checkAllocation(const Allocation &allocation, Context &context) {
  const ir::Type *element = allocation.element;
  const Origin *taken =
      allocation.out ? allocation.out->pointer.originIf(Origin::Kind::AddressOf) : nullptr;
  const std::string name = quoted(taken != nullptr ? taken->instruction->text : ir::Name());
  if (const Origin *used = sizeofIn(allocation.bytes)) {
    if (cannotMeasure(context, allocation.bytes, element) && allocation.contract->cuda)
      reportSizeof(context, nullptr, allocation.contract->name, allocation.bytes, name, element)
          .since = context.state().world().now();
    else if (used->type == element)
      context.vouch(used->site.span);
  } else if (const Object *sibling = arrayOfLength(context, allocation.bytes);
             sibling != nullptr && allocation.contract->cuda && element->size > 1 &&
             !allocation.bytes.number.dividedExactlyBy(element->size).isKnown()) {
    noteOrigin(reportCount(context, sibling, allocation.contract->name, allocation.bytes.number,
                           name, element),
               context, "another buffer", sibling);
  }
}

/// A call that overflows a buffer shows that the buffer's own size was built wrongly.
bool checkShortBuffer(const Operand &operand, Context &context) {
  const Object *object = operand.object;
  if (object == nullptr || object->kind != Object::Kind::Allocation || object->isPitched() ||
      operand.element->size <= 1)
    return false;
  const Origin *used = sizeofIn(object->extent);
  const std::int64_t unit = used != nullptr ? used->type->size : 1;
  const Polynomial meant = object->extent.number.dividedExactlyBy(unit) * operand.element->size;
  const bool isCountCopied = used == nullptr && operand.bytes.number == object->extent.number;
  if (object->extent.measure == Measure::Mixed || unit >= operand.element->size || isCountCopied ||
      meant != operand.pointer.number + bytesCovered(context, operand))
    return false;
  Draft &draft = used != nullptr
                     ? reportSizeof(context, object, "the allocation", object->extent,
                                    nameOf(operand), operand.element)
                     : reportCount(context, object, "the allocation", object->extent.number,
                                   nameOf(operand), operand.element);
  if (draft.blamed.steps.empty())
    draft.blame(object->site);
  draft.causes.push_back({object->site.span});
  return true;
}

void checkSizeof(const Transfer &transfer, Context &context) {
  const Value &size = transfer.operands.front().bytes;
  const Origin &used = *sizeofIn(size);
  const Operand *wrong = nullptr;
  for (const Operand &operand : transfer.operands) {
    const Polynomial count = size.number.dividedExactlyBy(used.type->size);
    const bool fillsIt = operand.object != nullptr &&
                         operand.object->extent.number == size.number &&
                         operand.object->extent.origin != &used;
    // `sizeof(p)` for a whole array of doubles is as wrong as for floats.
    const bool isBarePointer = isPointer(used.type) && count == 1 && !isPointer(operand.element) &&
                               operand.isArgument &&
                               used.instruction->name == operand.argument->text &&
                               isBelow(context, 1, elementCount(operand));
    const bool countsElements =
        !isOpaque(operand.element) && used.type->size != operand.element->size &&
        used.type->kind != TypeKind::Array && count != 1 && count == elementCount(operand);
    if (used.type == operand.element || used.type == castTarget(context, operand) ||
        (fillsIt && !isPointer(used.type))) {
      context.vouch(used.site.span);
      return;
    }
    if (isBarePointer || countsElements || cannotMeasure(context, size, operand.element))
      wrong = wrong != nullptr && wrong->object != nullptr ? wrong : &operand;
    else if (!isOpaque(operand.element) && used.type->size == operand.element->size &&
             !isPointer(used.type))
      return;
  }
  if (wrong == nullptr)
    return;
  Draft &draft = reportSizeof(context, wrong->object, actionOf(transfer), size, nameOf(*wrong),
                              wrong->element);
  noteOrigin(draft, context, nameOf(*wrong), wrong->object);
  // If the call also runs past a buffer, that is the more urgent thing to say.
  draft.yields =
      llvm::any_of(transfer.operands,
                   [&](const Operand &operand) { return overflows(context, operand); }) &&
      used.type->kind != TypeKind::Vector && !isPointer(used.type);
}

/// An untyped buffer is taken to hold what its size was measured in.
Operand withMeasuredType(Operand operand) {
  if (operand.element->size == 0 && operand.object != nullptr)
    if (const Origin *used =
            sizeofIn(operand.object->isPitched() ? operand.object->width : operand.object->extent))
      operand.element = used->type;
  return operand;
}

void checkCount(const Transfer &transfer, Context &context) {
  const Value &size = transfer.operands.front().bytes;
  std::optional<Operand> counted;
  for (const Operand &operand : llvm::map_range(transfer.operands, withMeasuredType)) {
    const bool isMeasured =
        operand.object != nullptr && operand.object->extent.measure != Measure::Plain;
    if (operand.element->size == 1 || (isMeasured && operand.object->extent.number == size.number))
      return;
    if (operand.element->size == 0)
      continue;
    const bool isWhole = size.number.dividedExactlyBy(operand.element->size).isKnown();
    const bool isTelling =
        !isWhole || size.number.constant().value_or(smallestTellingCount) >= smallestTellingCount;
    if (isTelling && ((isMeasured && size.number == elementCount(operand)) ||
                      (!isWhole && arrayOfLength(context, size) != nullptr)))
      counted = operand;
  }
  if (!counted)
    return;
  Draft &draft = reportCount(context, counted->object, actionOf(transfer), size.number,
                             nameOf(*counted), counted->element);
  noteOrigin(draft, context, nameOf(*counted), counted->object);
  for (const Operand &operand : transfer.operands)
    if (operand.object != nullptr && operand.object->extent.number == size.number)
      draft.causes.push_back({.span = operand.object->site.span, .possible = true});
  const ir::Argument *bytes = counted->bytesArgument;
  if (bytes == nullptr || !bytes->text)
    return;
  if (const WrittenArgument written = context.asWritten(*bytes); written.argument != bytes) {
    draft.note(written.argument->span, "the count is passed here");
    return;
  }
  // Going by the pointer keeps the fix right in a template.
  const auto isSimple = [](llvm::StringRef text) {
    return text.find_first_of("+-?<>&|/%") == llvm::StringRef::npos;
  };
  draft.disputed = bytes->span;
  if (counted->isArgument && isSimple(bytes->text.text()) &&
      isSimple(counted->argument->text.text()) &&
      context.program().elementOf(context.type(counted->argument->ownType)) == counted->element &&
      counted->argument->text)
    draft.replace(bytes->span, llvm::formatv("{0} * sizeof(*{1})", bytes->text.text(),
                                             counted->argument->text.text()));
}

} // namespace

void sizeMismatch(const Event &event, Context &context) {
  if (const auto *allocation = std::get_if<Allocation>(&event))
    checkAllocation(*allocation, context);
  for (const Operand &operand : cudaOperands(event))
    if (const Origin *added = operand.pointer.originIf(Origin::Kind::ScaledBytes))
      context
          .report(operand.object,
                  "{0} bytes are added to a pointer to '{1}', which moves it {2} times as far",
                  context.print(added->amount), spelling(added->type), added->type->size)
          .blame(added->site);

  const auto *transfer = std::get_if<Transfer>(&event);
  if (transfer == nullptr || !transfer->contract->cuda || !(transfer->isCopy || transfer->isFill) ||
      llvm::any_of(transfer->operands,
                   [&](const Operand &operand) { return checkShortBuffer(operand, context); }))
    return;
  const Value &size = transfer->operands.front().bytes;
  if (sizeofIn(size) != nullptr)
    checkSizeof(*transfer, context);
  else if (size.measure == Measure::Plain && size.number.isKnown() && size.number != 0)
    checkCount(*transfer, context);
}

} // namespace cutidy::checks
