#include "driver/right_uses.h"

#include "checks/support/check.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::driver {

using analysis::Frame;
using analysis::Object;
using analysis::ObjectId;
using analysis::Site;

namespace {

llvm::hash_code hashOf(const Site &site) {
  llvm::hash_code hash = llvm::hash_combine(site.span.file.identity(), site.span.offset);
  for (const Frame *frame = site.frame; frame != nullptr; frame = frame->caller)
    hash = llvm::hash_combine(hash, frame->routine, frame->call.offset);
  return hash;
}

llvm::SmallVector<ObjectId> memoryOf(const analysis::Event &event) {
  llvm::SmallVector<ObjectId> objects;
  for (const analysis::Operand &operand : checks::cudaOperands(event))
    objects.push_back(operand.pointer.object);
  if (const auto *release = std::get_if<analysis::Release>(&event))
    objects.push_back(release->pointer.object);
  if (const auto *access = std::get_if<analysis::HostAccess>(&event))
    objects.push_back(access->pointer.object);
  return objects;
}

} // namespace

void RightUses::add(const RightCall &call) {
  llvm::hash_code hash = llvm::hash_value(call.kind);
  for (const ir::Span &span : {call.event, call.step, call.caller})
    hash = llvm::hash_combine(hash, span.file.identity(), span.offset);
  if (isListed_.insert(hash).second)
    calls_.push_back(call);
}

void RightUses::addCalls(RightCall::Kind kind, const Site &event, analysis::Step since) {
  for (Site site = event;
       site.frame != nullptr && site.frame->caller != nullptr && site.frame->start > since;
       site = {site.frame->call, site.frame->caller})
    add({kind, event.span, site.span, site.frame->call});
}

void RightUses::add(const analysis::Event &event, const analysis::Path &path) {
  // A helper's `n * sizeof(float)` is right for a caller that wants floats.
  if (const auto *allocation = std::get_if<analysis::Allocation>(&event);
      allocation != nullptr && allocation->bytes.measure == analysis::Measure::Sized &&
      allocation->bytes.origin->type == allocation->element)
    addCalls(RightCall::Kind::Use, path.site, 0);
  const llvm::SmallVector<ObjectId> ids = memoryOf(event);
  if (ids.empty())
    return;
  if (const auto [first, isNew] = firstPasses_.try_emplace(hashOf(path.site)); isNew) {
    first->second.step = path.state.world().now();
    for (const analysis::Decision &decision : path.state.decisions)
      if (decision.lost)
        first->second.conditions.push_back(decision.condition);
  }

  // Where nothing is known of the memory, the lack of a fault shows nothing.
  analysis::Step oldest = path.state.world().now();
  std::size_t known = 0;
  for (const ObjectId id : ids) {
    const Object *object = path.state.find(id);
    if (object == nullptr || (object->space == contracts::Space::Unknown && object->family.empty()))
      continue;
    oldest = std::min(oldest, object->birth);
    ++known;
    if (object->evidence.isFromOtherCode())
      for (const analysis::Decision &decision : path.state.decisions)
        fieldSides_.insert({object->evidence.subject, {decision.step, decision.side}});
  }
  // A global smart pointer releases its memory after `main`, outside any function.
  if (known != 0 && path.site.frame != nullptr && path.site.frame->routine->function->isInstance)
    add({RightCall::Kind::Instance, path.site.span});
  if (known == ids.size())
    addCalls(RightCall::Kind::Use, path.site, oldest);
  if (const auto *release = std::get_if<analysis::Release>(&event);
      release != nullptr && release->object != nullptr && release->object->isResource())
    addCalls(RightCall::Kind::Release, release->object->site, 0);
}

bool RightUses::opposes(ir::Name field, llvm::ArrayRef<Side> sides) const {
  return llvm::any_of(sides, [&](const Side &side) {
    return fieldSides_.contains({field, {side.first, side.second == 0}});
  });
}

RightPass RightUses::firstAt(const Site &site) const {
  return firstPasses_.lookup(hashOf(site));
}

} // namespace cutidy::driver
