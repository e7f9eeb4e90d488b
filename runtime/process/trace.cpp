#include "runtime/process/trace.h"

#include <algorithm>
#include <unwind.h>

namespace cutidy::runtime {
namespace {

constexpr int framePointerRegister = 6; // rbp, in DWARF's numbering

struct Walk {
  Trace &trace;
  std::size_t depth;
};

_Unwind_Reason_Code addFrame(_Unwind_Context *context, void *argument) {
  auto &[trace, depth] = *static_cast<Walk *>(argument);
  int interrupted = 0;
  const Address next = _Unwind_GetIPInfo(context, &interrupted);
  if (next == 0 || trace.size == depth)
    return _URC_END_OF_STACK;
  // Subtract 1 to land inside the call instruction: the return address may be on the next line.
  trace.frames[trace.size++] = {interrupted != 0 ? next : next - 1, _Unwind_GetCFA(context),
                                _Unwind_GetGR(context, framePointerRegister)};
  return _URC_NO_REASON;
}

} // namespace

Trace captureTrace(std::size_t depth) {
  Trace trace;
  Walk walk{trace, std::min(depth, Trace::capacity)};
  _Unwind_Backtrace(addFrame, &walk);
  return trace;
}

const SavedTrace *TraceDepot::save(const Trace &trace) {
  SavedTrace instructions(trace.size);
  for (std::size_t i = 0; i < trace.size; ++i)
    instructions[i] = trace.frames[i].instruction;
  const std::scoped_lock lock(mutex_);
  return &*traces_.insert(std::move(instructions)).first;
}

} // namespace cutidy::runtime
