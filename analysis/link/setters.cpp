#include "analysis/link/setters.h"

#include "analysis/link/field_facts.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::analysis {
namespace {

using ir::Op;

bool storesZero(const ir::Instruction &store, const ir::Body &body) {
  const auto earlier =
      llvm::reverse(llvm::ArrayRef(body.code).take_front(&store - body.code.data()));
  const auto source = std::ranges::find(earlier, store.b, &ir::Instruction::result);
  return source != earlier.end() && source->op == Op::Constant && source->number == 0;
}

/// Whether a call may change the object that one of its arguments points to.
bool changesArgument(const ir::Call &call, std::size_t position, const Routine &caller,
                     CallSummaries &summaries) {
  const Callee &callee = caller.callees[call.link];
  if (call.kind == ir::CallKind::Library && call.owner && position == 0)
    return !contracts::onlyAccesses(call.name.text().rsplit("::").second);
  if (call.kind != ir::CallKind::Direct || callee.body == nullptr || callee.contract != nullptr)
    return true;
  const std::vector<ParameterUse> &uses = summaries.of(*callee.body).parameters;
  return position >= uses.size() || uses[position].letsEscape() || !uses[position].writes.empty();
}

bool sets(const Routine &routine, ir::Name field, const Tree &tree, CallSummaries &summaries) {
  const ir::Body &body = routine.body();
  bool found = false;
  ir::forEachWrittenPlace(body, [&](const ir::Instruction &place, const ir::Instruction &user,
                                    std::optional<std::size_t> argument) {
    const Variable *global =
        place.op == Op::Global ? tree.variable(place.name, *routine.unit) : nullptr;
    if (found || (global != nullptr ? global->identity : place.name) != field)
      return;
    found = argument ? changesArgument(body.calls[user.number], *argument, routine, summaries)
                     : user.op != Op::Store || !storesZero(user, body);
  });
  return found;
}

bool isOpenToUsers(const Routine &setter, ir::Name field, const Tree &tree) {
  if (!setter.function->owner || !isMemberKey(field) ||
      !tree.programs().isLibrary(tree.scopeOf(*setter.unit)))
    return false;
  return llvm::any_of(tree.type(classOf(field))->fields, [&](const ir::Field &member) {
    return member.isPublic && member.name.text() == field.text().rsplit('.').second;
  });
}

} // namespace

bool isSoleSetter(const Routine &setter, ir::Name field, const Tree &tree,
                  CallSummaries &summaries) {
  return !tree.isPart() && !isOpenToUsers(setter, field, tree) &&
         !tree.hasUnseenOwner(field, *setter.unit) && sets(setter, field, tree, summaries) &&
         llvm::none_of(tree.writersOf(field, *setter.unit), [&](const Routine *other) {
           return other->function->extent != setter.function->extent &&
                  sets(*other, field, tree, summaries);
         });
}

} // namespace cutidy::analysis
