#include "driver/unread_memory.h"

namespace cutidy::driver {

using analysis::Object;
using analysis::ObjectId;
using ir::Op;

void UnreadMemory::watch(ObjectId id, const analysis::State &state, const ir::Span &filler,
                         bool isMarker) {
  const Object *object = state.find(id);
  if (object == nullptr)
    return;
  if (object->kind == Object::Kind::Local || object->kind == Object::Kind::Allocation)
    watched_.try_emplace(id, Watched{filler, object->escaped, isMarker});
  // Code that is not followed can read a global, or a container's elements, without a sign here.
  else if (object->kind == Object::Kind::Global || object->kind == Object::Kind::Elements)
    watched_.try_emplace(id, Watched{.filler = filler, .isRead = true});
}

void UnreadMemory::watch(const checks::Draft &draft, const analysis::State &state,
                         const analysis::Site &filler) {
  for (const ObjectId id : draft.tainted)
    watch(id, state, filler.span, draft.isMarker);
}

void UnreadMemory::observe(const analysis::Progress &progress) {
  if (!watched_.empty() && !progress.isOver)
    for (const analysis::State &state : progress.states)
      observe(progress, state);
}

void UnreadMemory::mark(ObjectId id, bool Watched::*flag, const ir::Span &at) {
  if (const auto found = watched_.find(id);
      found != watched_.end() && found->second.filler != at && !found->second.isOverwritten)
    found->second.*flag = true;
}

void UnreadMemory::giveAway(const analysis::Value &value, const analysis::State &state,
                            const ir::Span &at) {
  state.visitReachable(value, [&](ObjectId id, const Object &object) {
    if (!object.released)
      mark(id, object.space == contracts::Space::Device ? &Watched::isPassedOn : &Watched::isRead,
           at);
  });
}

void UnreadMemory::observe(const analysis::Progress &progress, const analysis::State &state) {
  const ir::Instruction &instruction = progress.instruction;
  const analysis::Value first = progress.valueOf(instruction.a, state);
  if (instruction.op == Op::Load)
    mark(first.object, &Watched::isRead, instruction.span);
  else if (instruction.op == Op::Copy)
    mark(progress.valueOf(instruction.b, state).object, &Watched::isRead, instruction.span);
  else if (instruction.op == Op::Delete)
    mark(first.object, &Watched::isReleased, instruction.span);
  else if (instruction.op == Op::Forget)
    giveAway(first, state, instruction.span);
  else if (instruction.op == Op::Call)
    observeCall(progress, state);
}

void UnreadMemory::observeCall(const analysis::Progress &progress, const analysis::State &state) {
  const ir::Span &at = progress.instruction.span;
  const analysis::Routine &routine = *progress.frame.routine;
  const ir::Call &call = routine.body().calls[progress.instruction.number];
  const analysis::Callee &callee = routine.callees[call.link];
  const auto does = [&](contracts::Verb verb) {
    return callee.contract != nullptr && callee.contract->find(verb) != nullptr;
  };
  const bool isLaunch = call.kind == ir::CallKind::Launch;
  const bool isUndescribed = call.kind == ir::CallKind::Library && callee.contract == nullptr;
  if (isUndescribed && call.owner && contracts::onlyAccesses(call.name.text().rsplit("::").second))
    return;
  // Any copy or unseen code may fetch memory that has escaped.
  if (does(contracts::Verb::Copy) ||
      (callee.contract == nullptr && callee.body == nullptr && !isLaunch && !isUndescribed))
    for (const auto &[id, watched] : watched_)
      if (watched.hasEscaped)
        mark(id, &Watched::isRead, at);
  // What these calls do with the memory is seen from their operands, or in their bodies.
  const bool hasOperands =
      isLaunch || does(contracts::Verb::AtOnce) ||
      (callee.contract != nullptr ? callee.contract->cuda
                                  : callee.body != nullptr && callee.body->effects.callsCuda);
  for (const ir::Argument &argument : call.arguments) {
    const analysis::Value value = progress.valueOf(argument.value, state);
    if (does(contracts::Verb::Release))
      mark(value.object, &Watched::isReleased, at);
    else if (!hasOperands || !watched_.contains(value.object))
      giveAway(value, state, at);
  }
}

void UnreadMemory::observe(llvm::ArrayRef<analysis::Operand> operands, const analysis::Path &path,
                           bool isMessage) {
  const auto results = llvm::make_filter_range(operands, std::mem_fn(&analysis::Operand::writes));
  for (const analysis::Operand &operand : operands) {
    const ObjectId id = operand.pointer.object;
    const auto found = watched_.find(id);
    if (found == watched_.end() || found->second.filler == path.site.span ||
        found->second.isOverwritten)
      continue;
    found->second.isTestedForZero |= operand.testsForZero;
    found->second.isUsedAsNumbers |= operand.usesValues;
    if (!operand.reads) {
      // A kernel whose body is not known may overwrite it.
      found->second.isOverwritten = found->second.isMarker;
      continue;
    }
    // A call that writes no buffer has some other effect.
    if (results.empty() && (operand.space() == contracts::Space::Device || isMessage))
      found->second.isPassedOn = true;
    else if (results.empty())
      found->second.isRead = true;
    for (const analysis::Operand &result : results) {
      watch(result.pointer.object, path.state, path.site.span, /*isMarker=*/false);
      watched_[id].results.insert(result.pointer.object);
      // Data that is fetched into memory which cannot be watched is taken to be wanted.
      watched_[id].isRead |=
          result.side == contracts::Side::Host && !watched_.contains(result.pointer.object);
    }
  }
}

UnreadMemory::Fate UnreadMemory::fateOf(const checks::Draft &draft, const analysis::World &world,
                                        bool endsProgram) const {
  llvm::SmallSetVector<ObjectId, 4> reached(llvm::from_range, draft.tainted);
  Fate fate = reached.empty() ? Fate::Read : Fate::Unread;
  for (std::size_t index = 0; index < reached.size(); ++index) {
    const auto found = watched_.find(reached[index]);
    if (found == watched_.end()) {
      fate = Fate::LeftToOthers;
      continue;
    }
    const Watched &memory = found->second;
    if (index == 0 && draft.suitsFlags && memory.isTestedForZero && !memory.isUsedAsNumbers)
      return Fate::Unread;
    if (memory.isRead || (memory.isPassedOn && !draft.mayBeFiller))
      return Fate::Read;
    // Memory that is accounted for, and not by its release, has been left to other code.
    if (memory.hasEscaped
            ? !endsProgram
            : !memory.isReleased && !memory.isOverwritten && world.isAccountedFor(reached[index]))
      fate = Fate::LeftToOthers;
    reached.insert_range(memory.results);
  }
  return fate;
}

} // namespace cutidy::driver
