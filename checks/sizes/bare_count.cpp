#include "checks/sizes/bare_count.h"

#include "checks/support/definitions.h"
#include "checks/support/measures.h"
#include "checks/support/wording.h"

#include <numeric>

namespace cutidy::checks {

using ir::TypeKind;

namespace {

/// A smaller byte count too often equals some array's length by chance to be taken as evidence.
constexpr std::int64_t smallestTellingCount = 17;

/// Finds a buffer of exactly `count` elements that `isTelling` accepts. Such a buffer suggests that
/// `count` is a number of elements and not of bytes.
const Object *arrayOfLength(const Context &context, const Polynomial &count,
                            llvm::function_ref<bool(const Object &)> isTelling) {
  for (const auto &[id, object] : context.state().objects())
    if (!isOpaque(object->element) && object->element->size > 1 &&
        object->extent.measure != Measure::Plain &&
        object->extent.number == count * object->element->size && isTelling(*object))
      return object.get();
  return nullptr;
}

/// Finds a buffer allocated as `count * sizeof(T)`, which shows that a bare `count` here lacks its
/// `sizeof`. If `count` bytes would also be whole elements, both must multiply the same variables.
const Object *siblingOf(const Context &context, const Value &size, const ir::Argument *written,
                        const ir::Type *element) {
  const Polynomial &count = size.number;
  const bool isWhole = count.dividedExactlyBy(element->size).isKnown();
  const Origin *used = sizeofIn(size);
  if ((size.measure != Measure::Plain && (used == nullptr || used->type->size != 1)) ||
      element->size <= 1 || size.factor % element->size == 0 ||
      count.constant().value_or(smallestTellingCount) < smallestTellingCount)
    return nullptr;
  const ir::Name factors = written != nullptr ? written->factors : ir::Name();
  return arrayOfLength(context, count, [&](const Object &other) {
    // Unsigned words often hold the other array's elements, packed.
    if (element->kind == TypeKind::Unsigned && other.element != element)
      return false;
    return !isWhole || used != nullptr ||
           (other.element == element && other.sizeArgument != nullptr && factors &&
            other.sizeArgument->factors == factors);
  });
}

/// Whether the size always ends in the middle of an element, as 10 or `2 * n + 1` bytes of `float`
/// do. Unsigned elements are exempt, since they often hold packed bytes, and so is a single byte,
/// which is a placeholder.
bool splitsElement(const Value &size, const ir::Type *element) {
  const Polynomial &bytes = size.number;
  return size.measure == Measure::Plain && bytes.isKnown() && isScalar(element) &&
         element->kind != TypeKind::Unsigned && bytes != 1 && bytes.constantTerm() > 0 &&
         (bytes.isConstant() || isFloating(element)) &&
         bytes.constantTerm() % std::gcd(bytes.stride(), element->size) != 0;
}

/// Takes a `void *` buffer that was allocated as `n * sizeof(T)` to hold elements of type `T`.
Operand withMeasuredType(Operand operand) {
  if (operand.element->size == 0 && operand.object != nullptr)
    if (const Origin *used =
            sizeofIn(operand.object->isPitched() ? operand.object->width : operand.object->extent))
      operand.element = used->type;
  return operand;
}

/// `count` is the size as the message shows it: a formula, or the argument's own text.
Draft &reportCountAs(Context &context, const Object *about, const std::string &action,
                     const std::string &count, const std::string &name, const ir::Type *element) {
  return context.report(
      about, "{0} is sized by {1}, a count of elements, but takes bytes; each '{2}' of {3} has {4}",
      action, count, spelling(element), name, element->size);
}

Draft &reportCountByUse(Context &context, const Object *about, const std::string &action,
                        const ir::Argument &size, const std::string &name,
                        const ir::Type *element) {
  Draft &draft =
      reportCountAs(context, about, action, quoted(size.text, "a number"), name, element);
  draft.note(size.span, "other code multiplies it by a sizeof, or indexes elements by it");
  draft.evidence = {analysis::Reason::Use, size.span};
  draft.causes.push_back({context.site().span});
  noteSizeVariable(draft, context.site(), &size);
  draft.yields = true;
  return draft;
}

/// Reports `cudaMemset(floats, 0, n)` when no buffer's size is known, but other code has
/// `n * sizeof(T)`.
void checkCountByUse(const Transfer &transfer, Context &context) {
  for (const Operand &operand : llvm::reverse(transfer.operands))
    if (isCountOf(context, transfer, operand)) {
      Draft &draft =
          reportCountByUse(context, operand.object, actionOf(transfer), *operand.bytesArgument,
                           nameOf(context, operand), operand.element);
      // A flag may say what a `void *` points to, but has no say in a declared type.
      if (operand.isArgument &&
          context.program().elementOf(context.type(operand.argument->ownType)) == operand.element)
        draft.since = context.state().world().now();
      return;
    }
}

} // namespace

Draft &reportCount(Context &context, const Object *about, const std::string &action,
                   const Polynomial &size, const std::string &name, const ir::Type *element) {
  return reportCountAs(context, about, action, context.print(size), name, element);
}

bool checkPartlyScaled(Context &context, const Event &event, const Value &size,
                       const ir::Type *element, llvm::function_ref<std::string()> nameOfBuffer) {
  const Origin *sum = size.originIf(Origin::Kind::PartlyScaled);
  if (sum == nullptr || sum->type != element || element->size <= 1 ||
      sum->amount.dividedExactlyBy(element->size).isKnown())
    return false;
  const Polynomial count =
      sum->amount + (size.number - sum->amount).dividedExactlyBy(element->size);
  const auto any = [](const Object &) { return true; };
  if (!count.isKnown() || (!count.isConstant() && arrayOfLength(context, count, any) == nullptr &&
                           arrayOfLength(context, sum->amount, any) == nullptr))
    return false;
  context
      .report(nullptr,
              "{0} is sized by a sum in which sizeof scales only one term, so {1} counts bytes and "
              "not '{2}' elements of {3}",
              actionOf(event), context.print(sum->amount), spelling(element), nameOfBuffer())
      .blame(sum->site)
      .causes.push_back({sum->site.span});
  return true;
}

void checkCount(const Allocation &allocation, const std::string &name, const Measured &measured,
                Context &context) {
  const ir::Type *element = allocation.element;
  const Object *sibling = siblingOf(context, allocation.bytes, allocation.bytesArgument, element);
  if (sibling == nullptr && !splitsElement(allocation.bytes, element)) {
    if (allocation.bytesArgument != nullptr &&
        (allocation.bytes.measure == Measure::Plain || sizeofIn(allocation.bytes) != nullptr) &&
        isCountElsewhere(context, *allocation.bytesArgument, element))
      reportCountByUse(context, nullptr, allocation.contract->name, *allocation.bytesArgument, name,
                       element);
    return;
  }
  Draft &draft = reportCount(context, sibling, allocation.contract->name, allocation.bytes.number,
                             name, element);
  draft.culprit = allocation.bytesArgument;
  noteOrigin(draft, context, "another buffer", sibling);
  noteSizeVariable(draft, context.site(), allocation.bytesArgument);
  if (const Origin *used = sizeofIn(allocation.bytes))
    correctSizeof(draft, context, *used, measured, false);
}

void checkCount(const Transfer &transfer, Context &context) {
  const Value &size = transfer.operands.front().bytes;
  std::optional<Operand> counted;
  for (const Operand &operand : llvm::map_range(transfer.operands, withMeasuredType)) {
    const bool isMeasured =
        operand.object != nullptr && operand.object->extent.measure != Measure::Plain;
    // Moving all of a buffer is right, unless the buffer's own size lacks the `sizeof` of its type.
    const bool isAllOfIt =
        operand.object != nullptr && operand.object->extent.number == size.number;
    if (operand.element->size == 1 || (isAllOfIt && (isMeasured || operand.element->size == 0)))
      return;
    if (operand.element->size == 0)
      continue;
    const bool isWhole = size.number.dividedExactlyBy(operand.element->size).isKnown();
    const bool isTelling =
        !isWhole || size.number.constant().value_or(smallestTellingCount) >= smallestTellingCount;
    const bool isRowInElements = operand.strided && sizeofIn(operand.pitch) != nullptr &&
                                 operand.pitch.number == size.number * operand.element->size;
    const bool clearsOneByte = transfer.isFill && size.number == 1 && !operand.strided &&
                               operand.element->kind == TypeKind::Float;
    if (isTelling && (clearsOneByte || (isMeasured && size.number == elementCount(operand)) ||
                      isRowInElements || splitsElement(size, operand.element) ||
                      siblingOf(context, size, operand.bytesArgument, operand.element) != nullptr))
      counted = operand;
  }
  if (!counted) {
    checkCountByUse(transfer, context);
    return;
  }
  Draft &draft = reportCount(context, counted->object, actionOf(transfer), size.number,
                             nameOf(context, *counted), counted->element);
  noteOrigin(draft, context, nameOf(context, *counted), counted->object);
  for (const Operand &operand : transfer.operands)
    if (operand.object != nullptr && operand.object->extent.number == size.number)
      draft.causes.push_back({.span = operand.object->site.span, .possible = true});
  const ir::Argument *bytes = counted->bytesArgument;
  draft.culprit = bytes;
  if (bytes == nullptr || !bytes->text)
    return;
  noteSizeVariable(draft, context.site(), bytes);
  if (const WrittenArgument written = context.asWritten(*bytes); written.argument != bytes) {
    draft.note(written.argument->span, "the count is passed here");
    return;
  }
  // The fix writes `sizeof(*p)` and not `sizeof(float)`, so that it is also right in a template.
  const auto isOperand = [](const ir::Argument &argument) {
    return argument.form != ir::Form::Other && argument.form != ir::Form::AddressOf;
  };
  draft.disputed = bytes->span;
  if (counted->isArgument && isOperand(*bytes) && isOperand(*counted->argument) &&
      context.program().elementOf(context.type(counted->argument->ownType)) == counted->element &&
      counted->argument->text)
    draft.replace(bytes->span, llvm::formatv("{0} * sizeof(*{1})", bytes->text.text(),
                                             counted->argument->text.text()));
}

} // namespace cutidy::checks
