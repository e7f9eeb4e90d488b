#include "analysis/link/reads.h"

#include "analysis/ir/archive.h"
#include "analysis/link/setters.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/xxhash.h>

namespace cutidy::analysis {
namespace {

template <class Compute>
std::uint64_t remembered(std::atomic<std::uint64_t> &digest, Compute compute) {
  if (digest == 0)
    digest = compute();
  return digest;
}

std::uint64_t digestOf(const FieldFact &fact) {
  return fact.isEmpty() ? 1
                        : ir::digestOf(fact.space, fact.family, fact.allocation.file, fact.basis);
}

} // namespace

std::uint64_t Knowledge::outsideOf(const Routine *routine, const ir::Unit &from) {
  if (routine == nullptr)
    return 0;
  const std::uint64_t digest = remembered(digestsOf(*routine).outside, [&] {
    const Effects &effects = routine->effects;
    return ir::digestOf(routine->function->digest(), routine->weight, effects.callsCuda,
                        effects.allocates, effects.loops, effects.usesPointerGlobal,
                        effects.asksAboutPageableAccess, effects.selectsDevice,
                        effects.writesAnyGlobal, effects.callsFramework);
  });
  return routine->unit == &from ? digest : digest ^ llvm::xxh3_64bits(routine->unit->file.text());
}

std::uint64_t Knowledge::outsideOf(llvm::ArrayRef<const Routine *> routines, const ir::Unit &from) {
  ir::Writer writer;
  for (const Routine *routine : routines)
    writer.write(outsideOf(routine, from));
  return writer.digest();
}

FieldFact Knowledge::fieldFact(const FieldKey &key, const ir::Unit &from) {
  if (fieldFacts_ == nullptr || tree_.hasUnseenOwner(key.field, from))
    return {};
  FieldFact fact = fieldFacts_->find(key, from);
  if (!fact.isEmpty() || key.owner || !fieldFacts_->isUsedByCuda(key.field, from))
    return fact;
  if (!fieldFacts_->holdsBothKinds(key.field, from))
    fact = provenance_.ofField(key.field, from);
  return fact.isEmpty() ? habits_->find(key.field, from) : fact;
}

bool Knowledge::isSoleSetter(const Routine &setter, ir::Name field) {
  return analysis::isSoleSetter(setter, field, tree_, summaries_);
}

std::uint64_t Knowledge::bodyOf(const Routine &routine) {
  return remembered(digestsOf(routine).body, [&] {
    ir::Writer writer;
    writer.write(outsideOf(&routine, *routine.unit));
    for (const Callee &callee : routine.callees) {
      writer.write(outsideOf(callee.body, *routine.unit));
      writer.write(callee.isRationed);
    }
    return writer.digest();
  });
}

std::uint64_t Knowledge::touchesOf(const Routine &routine) {
  return remembered(digestsOf(routine).summary, [&] {
    ir::Writer writer;
    writer.write(summaryOf(routine));
    for (const Variable *written : routine.effects.writes)
      writer.write(variableOf(*written, *routine.unit));
    return writer.digest();
  });
}

std::uint64_t Knowledge::variableOf(const Variable &variable, const ir::Unit &from) {
  ir::Global global = *variable.global;
  global.span = {.file = global.span.file};
  return ir::digestOf(global, variable.identity, variable.isFixed(),
                      outsideOf(variable.initializer, from));
}

std::uint64_t Knowledge::typeOf(ir::Name key) {
  const std::scoped_lock lock(mutex_);
  const auto [digest, isNew] = typeDigests_.try_emplace(key);
  if (isNew)
    digest->second = ir::digestOf(*tree_.type(key));
  return digest->second;
}

Read Knowledge::ask(Read read, const ir::Unit &own) {
  const ir::Unit *from = read.unit ? tree_.unit(read.unit) : &own;
  read.answer = 0;
  read.position = {};
  if (from == nullptr)
    return read;
  switch (read.kind) {
  case Read::Kind::Body:
    if (const Routine *routine = tree_.routine(read.key, *from);
        routine != nullptr && routine->unit == from) {
      read.answer = bodyOf(*routine);
      read.position = routine->function->extent;
    }
    break;
  case Read::Kind::Routine: {
    const Callee callee = tree_.pointedTo(read.key, *from);
    read.answer = outsideOf(callee.body, *from) + (callee.isRationed ? 2 : 1);
    break;
  }
  case Read::Kind::Summary:
    if (const Routine *routine = tree_.routine(read.key, *from))
      read.answer = touchesOf(*routine);
    break;
  case Read::Kind::Variable:
    if (const Variable *variable = tree_.variable(read.key, *from)) {
      read.answer = variableOf(*variable, *from);
      read.position = variable->global->span;
    }
    break;
  case Read::Kind::Type:
    read.answer = typeOf(read.key);
    break;
  case Read::Kind::Dispatch:
    read.answer = outsideOf(tree_.dispatch(read.key, read.detail, *from), *from) + 1;
    break;
  case Read::Kind::Methods:
    read.answer = outsideOf(tree_.methodsOf(read.key, *from), *from);
    break;
  case Read::Kind::Overrides:
    read.answer = outsideOf(tree_.overridesOf(read.key, *from), *from);
    break;
  case Read::Kind::Users:
    read.answer = outsideOf(tree_.usersOf(read.key, *from), *from);
    break;
  case Read::Kind::SoleSetter:
    if (const Routine *setter = tree_.routine(read.detail, *from))
      read.answer = isSoleSetter(*setter, read.key) ? 2 : 1;
    break;
  case Read::Kind::SharesMemory:
    read.answer = tree_.mayShareMemory(*from) ? 2 : 1;
    break;
  case Read::Kind::FieldFact: {
    const FieldFact fact = fieldFact({read.detail, read.key}, *from);
    read.answer = digestOf(fact);
    read.position = fact.allocation;
    break;
  }
  case Read::Kind::Trace:
    if (const Routine *routine = tree_.routine(read.key, *from)) {
      std::size_t call = 0;
      std::size_t position = 0;
      read.detail.text().split(' ').first.getAsInteger(10, call);
      read.detail.text().split(' ').second.getAsInteger(10, position);
      const Trace trace = provenance_.ofArgument(*routine, call, position);
      read.answer = digestOf(trace.fact) + (trace.parameter ? *trace.parameter + 1 : 0);
      read.position = trace.fact.allocation;
    }
    break;
  case Read::Kind::Reassigned:
    read.answer = tree_.isReassigned(read.key, *from) ? 2 : 1;
    break;
  case Read::Kind::Count:
    read.answer = tree_.isCount(read.key, *from) ? 2 : 1;
    break;
  case Read::Kind::EverDoes: {
    unsigned verb = 0;
    read.key.text().getAsInteger(10, verb);
    read.answer = tree_.everDoes(static_cast<contracts::Verb>(verb), *from) ? 2 : 1;
  }
  }
  return read;
}

} // namespace cutidy::analysis
