#include "analysis/memory/bounds.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::analysis {

Polynomial inLastIteration(const State &state, Polynomial value) {
  for (const Counter &counter : llvm::reverse(state.counters))
    if (llvm::none_of(state.decisions, [&](const Decision &decision) {
          return decision.step > counter.since && !decision.loop;
        }))
      value = value.substituted(counter.symbol, counter.last);
  return value;
}

bool surelyExceeds(const State &state, const Polynomial &offset, const Polynomial &needed,
                   const Polynomial &available) {
  const Polynomial excess = offset + needed - available;
  if (!excess.isKnown() || state.facts.range(needed).high <= 0)
    return false;
  Facts facts = state.facts;
  if (!facts.assumeSize(needed) || !facts.assumeSize(available))
    return false;
  return facts.range(excess).low > 0 || facts.range(inLastIteration(state, excess)).low > 0;
}

} // namespace cutidy::analysis
