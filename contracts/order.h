#pragma once

#include <cstdint>
#include <vector>

/// The order in which CUDA runs queued work. The linter and the runtime both ask it here.
namespace cutidy::contracts {

struct Stream {
  static constexpr std::uint64_t legacy = 0;

  std::uint64_t id = legacy;
  bool isBlocking = true; ///< It takes turns with the legacy stream.

  bool operator==(const Stream &) const = default;
};

/// Names one operation. Times grow along a stream, and start at 1.
struct Ticket {
  std::uint64_t stream = Stream::legacy;
  std::uint64_t time = 0;
};

/// A happens-before relation over streams, events and the host, kept as vector clocks.
///
/// All devices share one legacy stream here. That is more order than CUDA gives, so it can hide a
/// race but cannot invent one.
class Order {
public:
  /// Adds an operation to the stream.
  Ticket enqueue(const Stream &stream);
  /// The event now stands for all that the stream has been given, in place of what it stood for.
  Ticket record(std::uint64_t event, const Stream &stream);
  /// Later work on the stream follows what the event stands for now, which may be nothing.
  void await(const Stream &stream, std::uint64_t event);

  // The host waits.
  void finishStream(const Stream &stream);
  void finishEvent(std::uint64_t event);
  void finishAll();

  void forgetEvent(std::uint64_t event);

  [[nodiscard]] bool isFinished(const Ticket &work) const;
  /// Whether the work is over before the operation that was last added to the stream starts.
  [[nodiscard]] bool precedes(const Ticket &work, const Stream &stream) const;
  /// The number of streams and events that it holds a clock for.
  [[nodiscard]] std::size_t size() const { return streams_.size() + events_.size(); }

  /// Gives the work a later time, and keeps all that follows it after it. The same work needs the
  /// same time in two orders before they are merged.
  void postpone(Ticket &work, std::uint64_t time);
  /// Orders all that either of the two orders.
  void merge(const Order &other);

private:
  /// For each stream, the last of its operations that something follows.
  class Clock {
  public:
    [[nodiscard]] bool covers(const Ticket &work) const;
    void add(const Ticket &work);
    void merge(const Clock &other);

  private:
    std::vector<Ticket> latest_;
  };

  struct Holder {
    Stream key; ///< For an event, only its `id` counts.
    Clock clock;
  };

  static Clock &clockOf(std::vector<Holder> &holders, const Stream &key);
  static const Clock *findClock(const std::vector<Holder> &holders, std::uint64_t id);

  std::vector<Holder> streams_; ///< Sorted by id.
  std::vector<Holder> events_;  ///< Likewise.
  Clock host_;
  std::uint64_t now_ = 0;
  std::uint64_t allFinishedUntil_ = 0;
};

} // namespace cutidy::contracts
