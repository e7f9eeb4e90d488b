#include "checks/sizes/short_buffer.h"

#include "analysis/memory/bounds.h"
#include "checks/sizes/bare_count.h"
#include "checks/sizes/wrong_sizeof.h"
#include "checks/support/definitions.h"
#include "checks/support/measures.h"
#include "checks/support/wording.h"

namespace cutidy::checks {
namespace {

/// The size in bytes that an allocation would have if it had used `sizeof(element)`. Unknown unless
/// it used a smaller `sizeof`, or none.
Polynomial meantSize(const Object &object, const ir::Type *element) {
  const Origin *used = sizeofIn(object.extent);
  const std::int64_t unit = used != nullptr ? used->type->size : 1;
  if (object.kind != Object::Kind::Allocation || object.isPitched() || object.extent.number == 0 ||
      object.extent.measure == Measure::Mixed || unit >= element->size)
    return Polynomial::unknown();
  return object.extent.number.dividedExactlyBy(unit) * element->size;
}

/// Where an allocation's size is written. A helper that is not told the type of the elements can
/// only take bytes, so there it is the helper's call.
Site siteOfSize(const Context &context, const Object &object, const ir::Type *element) {
  if (object.sizeArgument == nullptr)
    return object.site;
  const ir::Function &helper = *object.site.frame->routine->function;
  const auto mentionsIt = [&](const ir::Local &local) {
    const ir::Type *type = context.type(local.type);
    while (type != element && type->element)
      type = context.program().elementOf(type);
    return type == element;
  };
  return helper.owner || llvm::any_of(helper.body().locals, mentionsIt)
             ? object.site
             : asWritten(*object.sizeArgument, object.site).site;
}

Draft &reportShortBuffer(Context &context, const Object &object, const std::string &name,
                         const Measured &measured) {
  const ir::Type *element = measured.element;
  const Site sized = siteOfSize(context, object, element);
  Draft &draft =
      sizeofIn(object.extent) != nullptr
          ? reportSizeof(context, &object, "the allocation", object.extent, name, measured)
          : reportCount(context, &object, "the allocation", object.extent.number, name, element);
  if (draft.blamed.steps.empty())
    draft.blame(sized);
  if (sizeofIn(object.extent) == nullptr)
    noteSizeVariable(draft, object.site, object.sizeArgument);
  if (object.sizeArgument != nullptr)
    if (const WrittenArgument written = asWritten(*object.sizeArgument, object.site);
        written.site.frame != sized.frame)
      draft.note(written.argument->span, "the count is passed here");
  draft.accomplice = sized;
  draft.causes.push_back(sized.frame == object.site.frame ? Cause{sized.span}
                                                          : causeAt(object.site));
  return draft;
}

/// The finding is at the allocation, where the name that a helper has for the buffer means nothing.
std::string nameAtAllocation(const Context &context, const Operand &operand) {
  const analysis::Frame *frame = operand.object->site.frame;
  const ir::Name own = context.state().world().holderOf(operand.pointer.object, frame).name;
  return own && frame != context.site().frame && context.site().isInside(frame)
             ? quoted(own)
             : nameOf(context, operand);
}

} // namespace

bool checkShortBuffer(const Operand &operand, Context &context) {
  const Object *object = operand.object;
  if (object == nullptr || meantSize(*object, operand.element) !=
                               operand.pointer.number + bytesCovered(context, operand))
    return false;
  reportShortBuffer(context, *object, nameAtAllocation(context, operand), measuredBy(operand));
  return true;
}

void checkIndexing(const analysis::Indexing &use, Context &context) {
  const Object &object = *use.object;
  const Polynomial meant = meantSize(object, object.element);
  // Allocations in functions that never call CUDA are left to other tools.
  const bool isOurs = object.site.frame != nullptr && object.site.frame->routine->effects.callsCuda;
  if (!isOurs || !meant.isKnown() ||
      !analysis::surelyExceeds(context.state(), 0, use.end, object.extent.number) ||
      analysis::surelyExceeds(context.state(), 0, use.end, meant))
    return;
  reportShortBuffer(context, object, quoted(use.text), {object.element})
      .note(context.site().span,
            llvm::formatv("{0} uses it up to byte {1}",
                          use.kernel ? "kernel " + quoted(use.kernel) : "host code",
                          context.print(analysis::inLastIteration(context.state(), use.end))));
}

} // namespace cutidy::checks
