#include "checks/registry.h"
#include "checks/support/measures.h"
#include "checks/support/wording.h"

namespace cutidy::checks {

namespace {

/// Whether the program has asked what a call of this family needs, and found that `size` is no
/// less.
bool isFoundEnough(const Context &context, const Polynomial &size, std::string_view family) {
  for (analysis::Symbol other = 1; other < context.symbols().size(); ++other)
    if (const analysis::SymbolInfo &query = context.symbols()[other];
        query.definition == analysis::Definition::Query && query.family == family &&
        other != size.symbol() &&
        context.state().facts.range(Polynomial::of(other) - size).high <= 0)
      return true;
  return false;
}

} // namespace

void scratchBuffer(const Event &event, Context &context) {
  const auto *use = std::get_if<analysis::ScratchUse>(&event);
  if (use == nullptr)
    return;
  const std::string &callee = use->contract->name;
  const Operand &scratch = use->buffer;
  const std::string name = nameOf(context, scratch);
  if (use->repeatedQuery.span.file) {
    context
        .report(nullptr, "{0} is still null, so {1} only works out its size again and does no work",
                name, callee)
        .note(use->repeatedQuery.span, "its size was asked for here");
    return;
  }
  if (scratch.pointer.isNull() || scratch.pointer.undefined) {
    // Some calls need no scratch buffer, and a literal null is deliberate. Report only variables.
    if (scratch.argument != nullptr && scratch.argument->place != 0)
      context.report(nullptr, "{0} needs scratch, but {1} was never allocated", callee, name)
          .claim = Claim::OnEveryPath;
    return;
  }
  if (scratch.object == nullptr)
    return;
  if (contracts::isPageable(scratch.space())) {
    noteOrigin(context.report(scratch.object,
                              "{0} needs its scratch in device memory, but {1} is {2}", callee,
                              name, describe(scratch.space())),
               context, name, scratch.object);
    return;
  }
  const Polynomial &size = scratch.object->extent.number;
  // Only a size that is exactly a query's result is checked: `2 * bytes` may well be enough.
  if (size.symbol() == 0)
    return;
  const analysis::SymbolInfo &query = context.symbols()[size.symbol()];
  if (query.definition != analysis::Definition::Query)
    return;
  if (isFoundEnough(context, size, use->family))
    return;
  Draft *draft = nullptr;
  // A family such as `Sort_InPlace` needs no more than `Sort`.
  if (query.family != use->family && query.family != "any" &&
      !use->family.starts_with(std::string(query.family) + "_"))
    draft = &context.report(scratch.object,
                            "the scratch {0} is sized for {1}, but {2} needs that for {3}", name,
                            query.family, callee, use->family);
  else if (scratch.readAs->size > 1)
    draft = &context.report(
        scratch.object,
        "the size of the scratch {0} counts '{1}' elements, but is allocated as that many bytes",
        name, spelling(scratch.readAs));
  else if (isBelow(context, query.right, use->work))
    draft = &context.report(scratch.object,
                            "the scratch {0} is sized for {1} elements, but {2} works on {3}", name,
                            context.print(query.right), callee, context.print(use->work));
  if (draft != nullptr)
    noteOrigin(draft->note(query.span, "its size is asked for here"), context, name,
               scratch.object);
}

} // namespace cutidy::checks
