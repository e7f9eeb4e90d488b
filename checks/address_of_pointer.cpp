#include "checks/registry.h"
#include "checks/support/measures.h"
#include "checks/support/wording.h"

namespace cutidy::checks {
namespace {

using ir::TypeKind;

bool isElement(const Origin &taken) {
  return taken.instruction->number != 0;
}

/// Whether a copy or memset that is given `&p` was meant to be given `p`. Copying the pointer
/// itself, as in `cudaMemcpy(table, &p, sizeof(p), kind)`, is legitimate.
bool meansPointee(const Context &context, const Transfer &transfer, const Operand &operand,
                  const Origin &taken) {
  const ir::Type *pointee = context.program().innermost(context.program().elementOf(taken.type));
  const Operand *other = transfer.opposite(operand);
  const ir::Type *partner = other != nullptr ? other->element : context.type({});
  const Origin *measured = sizeofIn(operand.bytes);
  const ir::Type *unit =
      context.program().innermost(measured != nullptr ? measured->type : context.type({}));
  const bool isOnePointer = operand.bytes.number == taken.type->size;
  const bool isWholeVariable =
      operand.object != nullptr && operand.object->kind != Object::Kind::Allocation &&
      operand.object->kind != Object::Kind::Elements &&
      operand.object->extent.number == taken.type->size && !isElement(taken);
  const bool isOnWrongSide = contracts::contradicts(contracts::Side::Device, operand.space()) &&
                             operand.side == contracts::Side::Device;

  // `&rows[0]` is just `rows`. The type-mismatch check reports copying that as flat data.
  if (isElement(taken) && operand.pointer.number == 0 && !isOnWrongSide && other != nullptr)
    return false;
  if (isWholeVariable && operand.bytes.number.isKnown() && !isOnePointer &&
      (!operand.bytes.number.isConstant() ||
       operand.bytes.number.constantTerm() > taken.type->size))
    return true;
  if (isPointer(partner) || isPointer(unit))
    return isOnWrongSide && transfer.isFill;
  // `&s.p` could start a copy or a memset of several adjacent members, but that would have a
  // constant size. A size that was lost may be one.
  const bool fillsAnySize = transfer.isFill && operand.bytes.number.isKnown() &&
                            !context.symbols().isLost(operand.bytes.number);
  if (operand.pointer.field && !isElement(taken) && (measured != nullptr || fillsAnySize) &&
      !operand.bytes.number.isConstant())
    return true;
  // Pointer-sized integers and structs often hold a pointer, so they do not prove that the other
  // end of the copy is plain data.
  const bool partnerIsData = partner == pointee
                                 ? !isOpaque(partner) && (isFloating(partner) || !isOnePointer)
                                 : isScalar(partner) && isFloating(partner);
  return partnerIsData ||
         (unit == pointee && pointee->size > 0 && (isFloating(unit) || !isOnePointer)) ||
         (isOnWrongSide && (transfer.isFill || !isOnePointer || unit == pointee));
}

bool isMistaken(const Context &context, const Event &event, const Operand &operand,
                const Origin &taken) {
  const bool isOwner =
      taken.type->kind == TypeKind::Vector || taken.type->kind == TypeKind::SmartPointer;
  if ((!isOwner && !isPointer(taken.type)) || operand.side == contracts::Side::Symbol)
    return false;
  const auto *transfer = std::get_if<Transfer>(&event);
  if (transfer != nullptr && (transfer->isCopy || transfer->isFill))
    return isOwner ? !isElement(taken) || operand.pointer.number != 0
                   : meansPointee(context, *transfer, operand, taken);
  if (operand.side != contracts::Side::Device)
    return false;
  // Passing `&p` is legitimate if `p` itself lies in device memory, or if the callee takes it as an
  // opaque `void *`.
  const bool isCast = operand.readAs != taken.type && operand.readAs->kind != TypeKind::Unknown;
  if (contracts::isPageable(operand.space()))
    return isCast || (!isElement(taken) && operand.readAs == taken.type);
  return isCast && !isPointer(operand.readAs) &&
         operand.readAs == context.program().elementOf(taken.type);
}

} // namespace

void addressOfPointer(const Event &event, Context &context) {
  for (const Operand &operand : cudaOperands(event)) {
    const Origin *taken = operand.pointer.originIf(Origin::Kind::AddressOf);
    if (taken == nullptr)
      continue;
    if (!isMistaken(context, event, operand, *taken)) {
      context.vouch(taken->site.span);
      continue;
    }
    const ir::Name text = taken->instruction->text;
    const bool isVector = taken->type->kind == TypeKind::Vector;
    Draft &draft = context.report(
        operand.object, "{0} is given the address of the {1} {2} itself, not the memory {3}",
        actionOf(event), isVector ? "container" : "pointer", quoted(text, "variable"),
        isVector ? "that it holds" : "that it points to");
    // A callee that takes `T **` was rightly given `&p`, and should have passed on `*p`.
    if (taken->site.frame != context.site().frame && operand.element == taken->type &&
        operand.isArgument &&
        context.program().elementOf(context.type(operand.argument->ownType)) == taken->type) {
      draft.note(taken->site.span, "the address is taken here");
      continue;
    }
    draft.blame(taken->site).disputed = taken->site.span;
    if (operand.object != nullptr)
      if (const analysis::Cell *held =
              operand.object->contents.find(operand.pointer.number, analysis::pointerSize))
        noteOrigin(draft, context, "the memory behind " + quoted(text, "it"),
                   context.state().find(held->value.object));
    // Offer no fix if `p` lies in device memory: dropping the `&` would make the host read it.
    // Nor offer one for `cudaMemset(&s->p, 0, bytes)` when the memory of `s` is not known, since
    // that may rightly clear several members of a struct on the device.
    const auto *transfer = std::get_if<Transfer>(&event);
    const bool mayClearMembers = transfer != nullptr && transfer->isFill &&
                                 operand.space() == Space::Unknown &&
                                 sizeofIn(operand.bytes) == nullptr;
    if (!text || taken->instruction->form == ir::Form::Dereference ||
        contracts::isDeviceOnly(operand.space()) || mayClearMembers)
      continue;
    if (taken->type->kind == TypeKind::Pointer && operand.readAs != taken->type)
      draft.replace(taken->site.span, text.str());
    else if (taken->type->kind == TypeKind::SmartPointer ||
             (isVector && contracts::isPageable(taken->type->storage)))
      draft.replace(taken->site.span, text.str() + (isVector ? ".data()" : ".get()"));
  }
}

} // namespace cutidy::checks
