#include "analysis/kernels/summaries.h"

#include "analysis/interpreter/entry.h"
#include "analysis/kernels/recorder.h"
#include "analysis/kernels/thread.h"

namespace cutidy::analysis {

const KernelSummary &KernelSummaries::summaryOf(const Routine &kernel, const Program &user) {
  std::unique_lock lock(mutex_);
  Slot &slot = slots_[&kernel];
  lock.unlock();
  std::call_once(slot.done, [&] {
    World world(slot.program.emplace(user.knowledge(), *kernel.unit), /*usesFieldFacts=*/false);
    KernelRecorder recorder(world);
    runKernel(world, kernel, recorder, *this);
    slot.summary = std::move(recorder).take();
    slot.summary.footprint = Thread::footprintOf(kernel, *slot.program);
  });
  user.adopt(*slot.program);
  return slot.summary;
}

} // namespace cutidy::analysis
