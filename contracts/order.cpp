#include "contracts/order.h"

#include <algorithm>

namespace cutidy::contracts {
namespace {

auto positionIn(auto &holders, std::uint64_t id) {
  return std::ranges::lower_bound(holders, id, {}, [](const auto &each) { return each.key.id; });
}

} // namespace

bool Order::Clock::covers(const Ticket &work) const {
  const auto found = std::ranges::lower_bound(latest_, work.stream, {}, &Ticket::stream);
  return found != latest_.end() && found->stream == work.stream && found->time >= work.time;
}

void Order::Clock::add(const Ticket &work) {
  if (const auto found = std::ranges::lower_bound(latest_, work.stream, {}, &Ticket::stream);
      found != latest_.end() && found->stream == work.stream)
    found->time = std::max(found->time, work.time);
  else
    latest_.insert(found, work);
}

void Order::Clock::merge(const Clock &other) {
  for (const Ticket &work : other.latest_)
    add(work);
}

Order::Clock &Order::clockOf(std::vector<Holder> &holders, const Stream &key) {
  auto found = positionIn(holders, key.id);
  if (found == holders.end() || found->key.id != key.id)
    found = holders.insert(found, {key, {}});
  found->key.isBlocking |= key.isBlocking;
  return found->clock;
}

const Order::Clock *Order::findClock(const std::vector<Holder> &holders, std::uint64_t id) {
  const auto found = positionIn(holders, id);
  return found != holders.end() && found->key.id == id ? &found->clock : nullptr;
}

Ticket Order::enqueue(const Stream &stream) {
  Clock &own = clockOf(streams_, stream);
  if (stream.id == Stream::legacy) {
    for (const Holder &other : streams_)
      if (other.key.isBlocking && other.key.id != Stream::legacy)
        own.merge(other.clock);
  } else if (stream.isBlocking && streams_.front().key.id == Stream::legacy) {
    own.merge(streams_.front().clock);
  }
  const Ticket ticket{stream.id, ++now_};
  own.add(ticket);
  return ticket;
}

Ticket Order::record(std::uint64_t event, const Stream &stream) {
  const Ticket ticket = enqueue(stream);
  clockOf(events_, {event}) = clockOf(streams_, stream);
  return ticket;
}

void Order::await(const Stream &stream, std::uint64_t event) {
  enqueue(stream);
  if (const Clock *recorded = findClock(events_, event))
    clockOf(streams_, stream).merge(*recorded);
}

void Order::finishStream(const Stream &stream) {
  enqueue(stream);
  host_.merge(clockOf(streams_, stream));
}

void Order::finishEvent(std::uint64_t event) {
  if (const Clock *recorded = findClock(events_, event))
    host_.merge(*recorded);
}

void Order::finishAll() {
  allFinishedUntil_ = now_;
  streams_.clear();
  events_.clear();
  host_ = {};
}

void Order::forgetEvent(std::uint64_t event) {
  if (findClock(events_, event) != nullptr)
    events_.erase(positionIn(events_, event));
}

bool Order::isFinished(const Ticket &work) const {
  return work.time <= allFinishedUntil_ || host_.covers(work);
}

bool Order::precedes(const Ticket &work, const Stream &stream) const {
  const Clock *clock = findClock(streams_, stream.id);
  return isFinished(work) || (clock != nullptr && clock->covers(work));
}

void Order::postpone(Ticket &work, std::uint64_t time) {
  if (time <= work.time)
    return;
  for (std::vector<Holder> *holders : {&streams_, &events_})
    for (Holder &holder : *holders)
      if (holder.clock.covers(work))
        holder.clock.add({work.stream, time});
  work.time = time;
  now_ = std::max(now_, time);
}

void Order::merge(const Order &other) {
  for (const Holder &holder : other.streams_)
    clockOf(streams_, holder.key).merge(holder.clock);
  for (const Holder &holder : other.events_)
    clockOf(events_, holder.key).merge(holder.clock);
  host_.merge(other.host_);
  now_ = std::max(now_, other.now_);
  allFinishedUntil_ = std::max(allFinishedUntil_, other.allFinishedUntil_);
}

} // namespace cutidy::contracts
