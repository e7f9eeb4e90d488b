#include "driver/inspect/probes.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::driver {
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

void forEachUse(const analysis::Tree &tree, const ir::Function &function,
                llvm::function_ref<void(const Use &)> visit) {
  for (const ir::Instruction &each : function.body().code) {
    if ((each.op == Op::Load || each.op == Op::Store) &&
        tree.type(each.type)->kind == TypeKind::Pointer)
      visit({&each,
             each.a,
             {each.op == Op::Load ? each.result : each.b},
             each.span,
             each.name.text()});
    if (each.op != Op::Call)
      continue;
    for (const ir::Argument &argument : function.body().calls[each.number].arguments) {
      const ir::Type *type = tree.type(argument.ownType);
      const llvm::StringRef text = argument.text.text();
      const bool isAddress =
          type->kind == TypeKind::Pointer &&
          (argument.byReference || (argument.form == ir::Form::AddressOf &&
                                    tree.type(type->element)->kind == TypeKind::Pointer));
      if (isAddress || type->kind == TypeKind::Array)
        visit({&each, argument.value, {argument.value, isAddress}, argument.span, text});
    }
  }
}

/// The last instruction before `user` that sets the register, or null.
const ir::Instruction *setterOf(const ir::Function &function, const ir::Instruction *user,
                                ir::Register reg) {
  for (const ir::Instruction &earlier :
       llvm::reverse(llvm::ArrayRef(function.body().code.data(), user)))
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

void probeDeclaration(const analysis::Routine &routine, const analysis::Tree &tree,
                      const Mention &mention, Probes &probes) {
  const ir::Function &function = *routine.function;
  const auto isDeclaredThere = [&](const ir::Instruction &naming) {
    if (naming.op == Op::Local) {
      const ir::Local &local = function.body().locals[naming.number];
      return !local.isReference && local.name.text() == mention.name &&
             startsAt(local.span, mention);
    }
    const analysis::Variable *variable =
        naming.op == Op::Global ? tree.variable(naming.name, *routine.unit) : nullptr;
    return variable != nullptr && startsAt(variable->global->span, mention);
  };
  // Deserialising a body is slow, so first check that the function contains the declaration, or
  // refers to it as a global.
  const bool mayNameIt =
      function.extent.contains({ir::Name(mention.file), 0, 0, mention.offset}) ||
      llvm::any_of(function.outline.references, [&](const ir::Reference &reference) {
        return reference.kind == ir::Reference::Kind::Global &&
               isDeclaredThere({.op = Op::Global, .name = reference.name});
      });
  if (mayNameIt && llvm::any_of(function.body().code, isDeclaredThere))
    forEachUse(tree, function, [&](const Use &use) {
      if (const ir::Instruction *naming = placeOf(function, use);
          naming != nullptr && isDeclaredThere(*naming))
        probes.add(function, *use.instruction, use.probe);
    });
}

} // namespace

Probes placeProbes(const analysis::Tree &tree, const Mention &mention) {
  Probes probes;
  const ir::Span there{ir::Name(mention.file), 0, 0, mention.offset};
  for (const analysis::Routine &routine : tree.routines())
    if (routine.function->extent.contains(there))
      forEachUse(tree, *routine.function, [&](const Use &use) {
        if (use.span.offset + use.text.size() != mention.offset + mention.name.size() ||
            !use.text.ends_with(mention.name) || use.span.file.text() != mention.file)
          return;
        probes.add(*routine.function, *use.instruction, use.probe);
        if (const ir::Instruction *place = placeOf(*routine.function, use);
            place != nullptr && use.probe.isAddress)
          probes.at[place] = {.reg = place->result, .isAddress = true, .isFallback = true};
        probes.expression = use.text.ltrim("& ").str();
      });
  if (!probes.at.empty())
    return probes;

  probes.expression = mention.name.str();
  probes.isDeclaration = true;
  for (const analysis::Routine &routine : tree.routines())
    probeDeclaration(routine, tree, mention, probes);
  return probes;
}

} // namespace cutidy::driver
