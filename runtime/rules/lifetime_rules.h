#pragma once

#include "runtime/rules/reporter.h"
#include "runtime/shadow/leak_scan.h"

namespace cutidy::runtime {

/// The checks of allocation and release.
class LifetimeRules {
public:
  LifetimeRules(Shadow &shadow, Reporter &reporter) : shadow_(shadow), reporter_(reporter) {}

  void checkBeforehand(Call &call);
  void explainFailure(Call &call);
  void recordSuccess(Call &call);

  /// For `free`, `delete` and `realloc`. True if the memory is CUDA's, which they would crash on.
  bool checkHostRelease(Address address);

  /// The CPU faulted on `address`, perhaps inside `call`.
  void explainHostFault(Address address, bool writes, Call *call);

  void addSymbol(Address address, const void *context);
  void forgetSymbols();
  void destroyContext(const void *context, std::string_view function);

  /// Reports the blocks that were found lost, and were neither used nor released after that.
  void reportLeaks(std::optional<const void *> context = std::nullopt);

  /// Until then, a null pointer is a mistake of its own.
  [[nodiscard]] bool hasBlamedAllocation() const { return hasBlamedAllocation_; }

private:
  void allocate(const Call &call, const BoundClause &clause);
  void release(Call &call, Block &block);
  void explainAllocation(Call &call, const BoundClause &clause);
  void explainRelease(Call &call, const BoundClause &clause);

  Shadow &shadow_;
  Reporter &reporter_;
  LeakScanner leakScanner_;
  bool hasBlamedAllocation_ = false;
};

} // namespace cutidy::runtime
