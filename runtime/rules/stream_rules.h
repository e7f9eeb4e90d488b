#pragma once

#include "runtime/rules/reporter.h"

namespace cutidy::runtime {

/// The rules of order between streams, of capture and of devices.
class StreamRules {
public:
  StreamRules(Shadow &shadow, Reporter &reporter) : shadow_(shadow), reporter_(reporter) {}

  /// Follows a successful call that makes, destroys, records or waits for a stream or an event.
  void recordSuccess(const Call &call);

  /// Starts an operation on the call's stream, or on this one. Captured work counts as finished.
  StreamUse enqueue(const Call &call, Stream stream, std::string_view function);
  /// The operation uses these bytes. Reports earlier work on them that it does not follow.
  void useBytes(Call &call, const StreamUse &use, Block &block, const Buffer &buffer);
  /// The operation is given the block, but what it does with it is not known, as for a kernel.
  void useBlock(const StreamUse &use, Block &block);

  /// `stream` is that of a launch.
  void explainFailure(Call &call, std::optional<Stream> stream);

private:
  void remember(Block &block, const BlockUse &use) const;
  void suspect(const BlockUse &earlier, const BlockUse &later);

  Shadow &shadow_;
  Reporter &reporter_;
  bool hasBrokenCapture_ = false;
};

} // namespace cutidy::runtime
