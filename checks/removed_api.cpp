#include "checks/registry.h"
#include "checks/support/wording.h"
#include "contracts/removed.h"

namespace cutidy::checks {

void removedApi(const Event &event, Context &context) {
  const auto *source = std::get_if<analysis::Source>(&event);
  if (source == nullptr)
    return;
  for (const ir::Inclusion &inclusion : source->unit->inclusions)
    if (const auto successor = contracts::successorOfHeader(inclusion.header.text()))
      context.reportAt(inclusion.span, "current toolkits have no {0}; use {1}",
                       quoted(inclusion.header), *successor);
  for (const analysis::Routine *routine : source->routines) {
    for (const ir::Instruction &instruction : routine->function->body().code) {
      const ir::Call *call = instruction.op == ir::Op::Call
                                 ? &routine->function->body().calls[instruction.number]
                                 : nullptr;
      if (call == nullptr || call->kind != ir::CallKind::Library)
        continue;
      if (const auto successor = contracts::successorOfFunction(call->name.text()))
        context.reportAt(instruction.span, "current toolkits have no {0}; use {1}",
                         quoted(call->name), *successor);
    }
  }
}

} // namespace cutidy::checks
