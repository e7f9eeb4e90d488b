#include "analysis/related_names.h"

#include "analysis/link/program.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::analysis {
namespace {

/// The identifier that a user of the function must write: a method's class, or else its own name.
llvm::StringRef identifierOf(ir::Name qualified, bool isMethod) {
  llvm::SmallVector<llvm::StringRef> parts;
  qualified.text().split(parts, "::");
  return isMethod && parts.size() > 1 ? parts[parts.size() - 2] : parts.back();
}

} // namespace

RelatedNames relatedNames(llvm::ArrayRef<ir::Unit> units) {
  const Program program(units);
  RelatedNames names;
  for (const Routine &routine : program.routines()) {
    const ir::Function &function = *routine.function;
    if (!routine.effects.callsCuda || function.library)
      continue;
    // A static function in a header is a new one in each file, with the same name.
    const bool shared = !function.internal || function.span.file != routine.unit->file;
    if (shared && function.name.text() != "main" && function.role != ir::Role::Lambda)
      names.provided.insert(identifierOf(function.name, static_cast<bool>(function.owner)));
    for (const Variable *variable : routine.effects.writes)
      if (!variable->global->internal &&
          program.innermost(program.type(variable->global->type))->kind >= ir::TypeKind::Pointer)
        names.provided.insert(variable->global->name.text());
    for (const auto [callee, call] : llvm::zip(routine.callees, function.calls))
      if (callee.body == nullptr && callee.contract == nullptr && call.name &&
          call.kind != ir::CallKind::Library)
        names.wanted.insert(identifierOf(call.name, false));
  }
  const auto usesCuda = [](const Routine *method) { return method->effects.callsCuda; };
  for (const ir::Unit &unit : units)
    for (const ir::Global &global : unit.globals)
      if (!global.internal && llvm::any_of(program.methodsOf(global.type), usesCuda))
        names.provided.insert(global.name.text());
  return names;
}

} // namespace cutidy::analysis
