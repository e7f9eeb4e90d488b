#include "analysis/memory/streams.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

namespace cutidy::analysis {
namespace {

/// Keeps the work that both lists have, and gives each pair one time in both orders.
void intersect(std::vector<Pending> &own, contracts::Order &ownOrder,
               llvm::ArrayRef<Pending> theirs, contracts::Order &theirOrder) {
  std::vector<Pending> kept;
  for (Pending &work : own) {
    const auto *twin = llvm::find_if(theirs, [&](const Pending &each) {
      return each.object == work.object && each.site.span == work.site.span &&
             each.stream.id == work.stream.id && each.graph == work.graph;
    });
    if (twin == theirs.end())
      continue;
    contracts::Ticket other = twin->ticket;
    ownOrder.postpone(work.ticket, other.time);
    theirOrder.postpone(other, work.ticket.time);
    work.mayRace &= twin->mayRace;
    if (!twin->goneAt.span.file)
      work.goneAt = {};
    kept.push_back(std::move(work));
  }
  own = std::move(kept);
}

/// Takes whole rows off an offset: `y*pitch + x` gives `x`.
Polynomial columnOf(Polynomial offset, const Polynomial &pitch) {
  for (const Symbol symbol : offset.symbols())
    if (const Polynomial rest = offset.substituted(symbol, 0);
        (offset - rest).dividedExactlyBy(pitch).isKnown())
      offset = rest;
  if (const std::int64_t step = pitch.constant().value_or(0); step > 0)
    offset = offset - pitch * llvm::divideFloorSigned(offset.constantTerm(), step);
  return offset;
}

} // namespace

bool Pending::uses(const Polynomial &at, const Polynomial &extent, const Facts &facts) const {
  // The bytes that a kernel uses are not known, so a kernel that is given the start of a buffer is
  // assumed to use all of it.
  if (at == offset || (byKernel() && offset == 0))
    return true;
  const auto isWithin = [&](const Polynomial &position, const Polynomial &size) {
    return position == 0 ||
           (facts.range(position).low >= 0 && facts.range(size - position).low > 0);
  };
  const Polynomial into = at - offset;
  const Polynomial spanned = rows == 1 ? bytes : rows * pitch;
  if (!(offset == 0 && spanned == extent) && !isWithin(into, spanned))
    return false;
  return rows == 1 || pitch == bytes || isWithin(columnOf(into, pitch), bytes);
}

bool Capture::has(const Stream &stream) const {
  return llvm::any_of(members, [&](const Member &member) { return member.stream.id == stream.id; });
}

bool Streams::admit(const Stream &stream) {
  if (!stream.known) {
    finishAll();
  } else if (!stream.isDistinct) {
    for (Pending &work : pending_)
      work.mayRace &= work.stream.id == stream.id;
    if (capture_ && !capture_->has(stream))
      capture_.reset();
  }
  return stream.known;
}

contracts::Ticket Streams::enqueue(const Stream &stream, const Site &site) {
  if (!admit(stream))
    return {};
  const contracts::Ticket ticket = order_.enqueue(stream);
  if (capture_)
    for (Capture::Member &member : capture_->members)
      if (member.stream.id == stream.id)
        member = {stream, ticket, site};
  return ticket;
}

void Streams::add(Pending work) {
  constexpr std::size_t most = 48;
  if (!work.stream.known || (isCapturing() && !capture_))
    return;
  work.graph = capture_ && capture_->has(work.stream) ? capture_->since : 0;
  std::vector<Pending> &list = work.graph != 0 ? captured_ : pending_;
  // A line that runs again on the same stream takes its earlier run's place.
  llvm::erase_if(list, [&](const Pending &old) {
    return old.object == work.object && old.site.span == work.site.span &&
           old.stream.id == work.stream.id && old.graph == work.graph &&
           old.ticket.time < work.ticket.time;
  });
  if (list.size() >= most) {
    const auto spare = std::ranges::find(list, false, &Pending::concernsHost);
    list.erase(spare != list.end() ? spare : list.begin());
  }
  list.push_back(std::move(work));
}

void Streams::record(Pending marker) {
  if (!admit(marker.stream))
    return;
  forget(marker.object);
  marker.ticket = order_.record(marker.object, marker.stream);
  if (capture_ && capture_->has(marker.stream))
    capture_->events.push_back(marker.object);
  else
    add(std::move(marker));
}

void Streams::await(const Stream &stream, ObjectId event) {
  if (capture_ && llvm::is_contained(capture_->events, event) && !capture_->has(stream))
    capture_->members.push_back({stream});
  if (admit(stream) && !isIdle())
    order_.await(stream, event);
}

void Streams::finish(const Stream &stream) {
  if (admit(stream) && !isIdle())
    order_.finishStream(stream);
  // Two streams that were made out of sight may be the same one.
  if (!stream.isDistinct)
    llvm::erase_if(pending_, [](const Pending &work) { return !work.stream.isDistinct; });
  dropFinished();
}

void Streams::finishEvent(ObjectId event) {
  order_.finishEvent(event);
  dropFinished();
}

void Streams::finishAll() {
  pending_.clear();
  capture_.reset();
  order_.finishAll();
}

void Streams::dropFinished() {
  llvm::erase_if(pending_, [&](const Pending &work) { return order_.isFinished(work.ticket); });
  if (isIdle())
    order_.finishAll();
}

void Streams::excuse(const std::optional<Stream> &stream) {
  for (Pending &work : pending_)
    work.mayRace &= stream && !order_.precedes(work.ticket, *stream);
}

void Streams::forget(ObjectId object) {
  llvm::erase_if(pending_, [&](const Pending &work) { return work.object == object; });
  order_.forgetEvent(object);
  if (capture_)
    llvm::erase(capture_->events, object);
}

void Streams::noteGone(ObjectId object, const Site &site) {
  for (Pending &work : captured_)
    if (work.object == object && !work.goneAt.span.file)
      work.goneAt = site;
}

void Streams::beginCapture(Capture capture) {
  // Only one capture at a time is followed.
  capture_.reset();
  if (openCaptures_++ == 0 && capture.members.front().stream.known)
    capture_ = std::move(capture);
}

void Streams::endCapture() {
  capture_.reset();
  openCaptures_ = std::max(openCaptures_ - 1, 0);
}

bool Streams::differs(const Streams &other) const {
  return std::ranges::count(pending_, true, &Pending::concernsHost) !=
             std::ranges::count(other.pending_, true, &Pending::concernsHost) ||
         isCapturing() != other.isCapturing();
}

bool Streams::join(const Streams &other) {
  const auto measure = [&] {
    return std::tuple(pending_.size(), std::ranges::count(pending_, true, &Pending::mayRace),
                      captured_.size(), capture_.has_value());
  };
  const auto before = measure();
  openCaptures_ = std::max(openCaptures_, other.openCaptures_);
  hasNonBlocking_ |= other.hasNonBlocking_;
  if (capture_ && (!other.capture_ || other.capture_->since != capture_->since ||
                   other.capture_->events != capture_->events ||
                   other.capture_->members.size() != capture_->members.size()))
    capture_.reset();
  if (isIdle() && captured_.empty())
    return measure() != before;
  contracts::Order theirs = other.order_;
  intersect(pending_, order_, other.pending_, theirs);
  intersect(captured_, order_, other.captured_, theirs);
  if (capture_ && other.capture_)
    for (auto [own, twin] : llvm::zip(capture_->members, other.capture_->members))
      own.lastWork.time = std::min(own.lastWork.time, twin.lastWork.time);
  order_.merge(theirs);
  return measure() != before;
}

} // namespace cutidy::analysis
