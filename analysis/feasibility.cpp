#include "analysis/feasibility.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::analysis {
namespace {

bool opposes(const State &state, const Decision &decision) {
  return llvm::any_of(state.decisions, [&](const Decision &own) { return own.opposes(decision); });
}

} // namespace

bool isTrustworthy(const State &faulty, llvm::ArrayRef<const State *> clean,
                   llvm::ArrayRef<State> all, Step since) {
  // A guard is a decision whose other side does not get here.
  Step latestGuard = 0;
  for (const Decision &decision : faulty.decisions) {
    if (decision.loop ||
        llvm::any_of(all, [&](const State &other) { return opposes(other, decision); }))
      continue;
    // A helper that serves both host and device memory asks which it has. Without the answer,
    // the path may be one that this caller never takes.
    if ((decision.lost || decision.onMode) && decision.frameStart > since)
      return false;
    latestGuard = std::max(latestGuard, decision.step);
  }
  // A free choice must lead to the fault, with no later guard that could be tied to that choice.
  return llvm::all_of(clean, [&](const State *other) {
    return llvm::any_of(faulty.decisions, [&](const Decision &decision) {
      return !decision.lost && decision.step > latestGuard && opposes(*other, decision);
    });
  });
}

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
