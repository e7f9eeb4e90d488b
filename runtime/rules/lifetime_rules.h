#pragma once

#include "runtime/rules/stream_rules.h"
#include "runtime/shadow/leak_scan.h"

namespace cutidy::runtime {

/// The checks of allocation and release.
class LifetimeRules {
public:
  LifetimeRules(Shadow &shadow, Reporter &reporter, StreamRules &streams)
      : shadow_(shadow), reporter_(reporter), streams_(streams) {}

  void checkBeforehand(Call &call);
  void explainFailure(Call &call);
  void recordSuccess(Call &call);

  /// Checks an address passed to `free`, `delete` or `realloc`. If CUDA allocated it, reports that
  /// and returns true, and the caller must not pass it on to the allocator, which would crash.
  bool checkHostRelease(Address address);

  /// Reports the cause of a SIGSEGV at `address`, if known. `call` is the CUDA call in progress, or
  /// null.
  void explainHostFault(Address address, bool writes, Call *call);

  void addSymbol(Address address, const void *context);
  void forgetSymbols();
  void destroyContext(const void *context, std::string_view function);

  /// Reports the blocks that a leak scan found unreachable and that were not used or released
  /// afterwards. With `context`, only that context's.
  void reportLeaks(std::optional<const void *> context = std::nullopt);

  /// Whether a failed allocation has been reported. After that, calls that fail on a null pointer
  /// are taken to be its consequence and are not reported.
  [[nodiscard]] bool hasBlamedAllocation() const { return hasBlamedAllocation_; }

private:
  void allocate(const Call &call, const BoundClause &clause);
  void release(Call &call, Block &block);
  void explainAllocation(Call &call, const BoundClause &clause);
  void explainRelease(Call &call, const BoundClause &clause);

  Shadow &shadow_;
  Reporter &reporter_;
  StreamRules &streams_;
  LeakScanner leakScanner_;
  bool hasBlamedAllocation_ = false;
};

} // namespace cutidy::runtime
