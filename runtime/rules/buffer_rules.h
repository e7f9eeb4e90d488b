#pragma once

#include "runtime/rules/stream_rules.h"

namespace cutidy::runtime {

/// The checks of copies, memsets and the buffers of library calls.
class BufferRules {
public:
  BufferRules(Shadow &shadow, Reporter &reporter, StreamRules &streams)
      : shadow_(shadow), reporter_(reporter), streams_(streams) {}

  /// Checks before the call, for mistakes that the driver may silently accept or crash on.
  void checkBeforehand(Call &call);

  /// Finds the cause of a call that the driver rejected. Reporting these mistakes only after the
  /// driver fails avoids false positives on memory whose allocation we never saw.
  void explainFailure(Call &call);

  /// Checks a cuBLAS or NPP call. They do not validate pointers, so there is no failure to wait
  /// for, and only mistakes that are certain are reported.
  void checkLibraryCall(Call &call);

  void recordSuccess(Call &call);

  /// Reports scratch smaller than `needed`, the size that the function named `query` returned.
  void checkScratch(Call &call, Address scratch, std::size_t needed, std::string_view query);

private:
  void checkPitch(Call &call, const Buffer &buffer, const Region &region);
  void checkDirection(Call &call, const Buffer &buffer, const Region &region);
  void checkOverflow(Call &call, const Buffer &buffer, const Region &region);
  bool mayBeScaledByZero(const Buffer &buffer);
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
  StreamRules &streams_;
};

} // namespace cutidy::runtime
