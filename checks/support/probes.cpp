#include "checks/support/probes.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::checks {
namespace {

using ir::Op;
using ir::TypeKind;

/// An instruction's use of a pointer that lies in memory, or of an array.
struct Use {
  const ir::Instruction *instruction = nullptr;
  ir::Register place = 0; ///< Holds the address of the pointer or array.
  Probe probe;
  ir::Span span;
  llvm::StringRef text;
};

void forEachUse(const analysis::Program &program, const ir::Function &function,
                llvm::function_ref<void(const Use &)> visit) {
  for (const ir::Instruction &each : function.code) {
    if ((each.op == Op::Load || each.op == Op::Store) &&
        program.type(each.type)->kind == TypeKind::Pointer)
      visit({&each,
             each.a,
             {each.op == Op::Load ? each.result : each.b},
             each.span,
             each.name.text()});
    if (each.op != Op::Call)
      continue;
    for (const ir::Argument &argument : function.calls[each.number].arguments) {
      const ir::Type *type = program.type(argument.ownType);
      const llvm::StringRef text = argument.text.text();
      const bool isAddress =
          type->kind == TypeKind::Pointer &&
          (argument.byReference ||
           (text.starts_with("&") && program.elementOf(type)->kind == TypeKind::Pointer));
      if (isAddress || type->kind == TypeKind::Array)
        visit({&each, argument.value, {argument.value, isAddress}, argument.span, text});
    }
  }
}

/// The last instruction before `user` that sets the register, or null.
const ir::Instruction *setterOf(const ir::Function &function, const ir::Instruction *user,
                                ir::Register reg) {
  for (const ir::Instruction &earlier : llvm::reverse(llvm::ArrayRef(function.code.data(), user)))
    if (earlier.result == reg)
      return &earlier;
  return nullptr;
}

/// The instruction that gives the address that is used, before any `&` or cast.
const ir::Instruction *placeOf(const ir::Function &function, const Use &use) {
  const ir::Instruction *setter = setterOf(function, use.instruction, use.place);
  while (setter != nullptr && (setter->op == Op::Convert || setter->op == Op::AddressOf))
    setter = setterOf(function, setter, setter->a);
  return setter;
}

bool startsAt(const ir::Span &span, const Mention &mention) {
  return span.offset == mention.offset && span.file.text() == mention.file;
}

void probeDeclaration(const analysis::Routine &routine, const analysis::Program &program,
                      const Mention &mention, Probes &probes) {
  const ir::Function &function = *routine.function;
  const auto isDeclaredThere = [&](const ir::Instruction &naming) {
    if (naming.op == Op::Local) {
      const ir::Local &local = function.locals[naming.number];
      return !local.isReference && local.name.text() == mention.name &&
             startsAt(local.span, mention);
    }
    const analysis::Variable *variable =
        naming.op == Op::Global ? program.variable(naming.name, *routine.unit) : nullptr;
    return variable != nullptr && startsAt(variable->global->span, mention);
  };
  if (llvm::any_of(function.code, isDeclaredThere))
    forEachUse(program, function, [&](const Use &use) {
      if (const ir::Instruction *naming = placeOf(function, use);
          naming != nullptr && isDeclaredThere(*naming))
        probes.at[use.instruction] = use.probe;
    });
}

} // namespace

Probes placeProbes(const analysis::Program &program, const Mention &mention) {
  Probes probes;
  for (const analysis::Routine &routine : program.routines())
    forEachUse(program, *routine.function, [&](const Use &use) {
      if (use.span.offset + use.text.size() != mention.offset + mention.name.size() ||
          !use.text.ends_with(mention.name) || use.span.file.text() != mention.file)
        return;
      probes.at[use.instruction] = use.probe;
      if (const ir::Instruction *place = placeOf(*routine.function, use);
          place != nullptr && use.probe.isAddress)
        probes.at[place] = {.reg = place->result, .isAddress = true, .isFallback = true};
      probes.expression = use.text.ltrim("& ").str();
    });
  if (!probes.at.empty())
    return probes;

  probes.expression = mention.name.str();
  probes.isDeclaration = true;
  for (const analysis::Routine &routine : program.routines())
    probeDeclaration(routine, program, mention, probes);
  return probes;
}

} // namespace cutidy::checks
