#pragma once

#include "runtime/rules/reporter.h"

namespace cutidy::runtime {

/// The checks of copies, memsets and the buffers of library calls.
class BufferRules {
public:
  BufferRules(Shadow &shadow, Reporter &reporter) : shadow_(shadow), reporter_(reporter) {}

  /// What is wrong although the driver may accept it, or crash on it.
  void checkBeforehand(Call &call);

  /// What the driver rejects. Waiting for it to agree keeps memory we never saw from raising
  /// alarms.
  void explainFailure(Call &call);

  /// A library validates nothing but shapes, so only what is certain is reported.
  void checkLibraryCall(Call &call);

  void recordSuccess(Call &call);

  /// `query` is the function that said how many bytes are needed.
  void checkScratch(Call &call, Address scratch, std::size_t needed, std::string_view query);

private:
  void checkPitch(Call &call, const Buffer &buffer, const Region &region);
  void checkDirection(Call &call, const Buffer &buffer, const Region &region);
  void checkOverflow(Call &call, const Buffer &buffer, const Region &region);
  void checkWritten(Call &call, const Buffer &buffer, const Region &region);
  void checkFill(Call &call, const BoundClause &fill);
  void checkOverlap(Call &call);
  void explainSymbol(Call &call, const Buffer &buffer);
  void explainPageable(Call &call, const Buffer &buffer, const Region &region);
  void explainUnknown(Call &call, const Buffer &buffer);
  void blameFreed(Call &call, const Buffer &buffer, Block &block);
  void followPointers(const Call &call, const Buffer &source, const Buffer &destination);

  Shadow &shadow_;
  Reporter &reporter_;
};

} // namespace cutidy::runtime
