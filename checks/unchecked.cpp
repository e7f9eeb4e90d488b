#include "analysis/machine/cuda_context.h"
#include "checks/registry.h"
#include "checks/support/wording.h"

namespace cutidy::checks {
namespace {

using ir::CallKind;

/// Calls `visit` for each call in the file's host code, with the instructions after it.
template <class Visit>
void forEachCall(const Event &event, Visit visit) {
  const auto *source = std::get_if<analysis::Source>(&event);
  if (source == nullptr)
    return;
  for (const analysis::Routine *routine : source->routines) {
    const llvm::ArrayRef<ir::Instruction> code = routine->function->body().code;
    for (const auto [position, instruction] : llvm::enumerate(code))
      if (instruction.op == ir::Op::Call && !routine->function->broken)
        visit(*routine, instruction, code.drop_front(position + 1));
  }
}

bool givesStatus(const Context &context, const ir::Instruction &call) {
  return analysis::isStatus(context.type(call.type));
}

} // namespace

void uncheckedCall(const Event &event, Context &context) {
  forEachCall(event, [&](const analysis::Routine &routine, const ir::Instruction &instruction,
                         auto /*rest*/) {
    const ir::Call &call = routine.function->body().calls[instruction.number];
    if (call.discarded && call.kind == CallKind::Library && givesStatus(context, instruction))
      context.reportAt(instruction.span, "nothing looks at the status that {0} returns",
                       quoted(call.name));
  });
}

void uncheckedLaunch(const Event &event, Context &context) {
  forEachCall(event, [&](const analysis::Routine &routine, const ir::Instruction &instruction,
                         llvm::ArrayRef<ir::Instruction> rest) {
    const ir::Call &launch = routine.function->body().calls[instruction.number];
    // Whether a later call may check the launch. `cudaGetLastError`, `cudaPeekAtLastError` and
    // `cudaDeviceSynchronize` are recognised as calls that return a status and take no arguments.
    const auto asks = [&](const ir::Instruction &later) {
      if (later.op != ir::Op::Call)
        return false;
      const ir::Call &call = routine.function->body().calls[later.number];
      const analysis::Callee &callee = routine.callees[call.link];
      if (call.kind != CallKind::Library)
        return call.kind != CallKind::Launch &&
               (callee.body == nullptr || callee.body->effects.callsCuda);
      return !call.discarded && givesStatus(context, later) && call.arguments.empty();
    };
    if (launch.kind == CallKind::Launch && llvm::none_of(rest, asks))
      context.reportAt(instruction.span, "nothing asks whether the launch of {0} succeeded",
                       quoted(launch.name, "the kernel"));
  });
}

} // namespace cutidy::checks
