#include "checks/registry.h"
#include "checks/support/measures.h"
#include "checks/support/wording.h"
#include "contracts/launch_limits.h"

namespace cutidy::checks {
namespace {

/// The smallest positive value that each dimension can have, or 0 if it is certainly 0. A launch
/// limit that even these values break is broken for certain.
contracts::Dimensions mildest(const Context &context, const std::array<Polynomial, 3> &sizes) {
  contracts::Dimensions result{};
  for (const auto [least, size] : llvm::zip(result, sizes))
    if (context.symbols().isLost(size))
      least = 1;
    else
      least = size == 0 ? 0 : std::max<std::int64_t>(context.state().facts.range(size).low, 1);
  return result;
}

/// Finds `k<double><<<grid, threads, threads * sizeof(float)>>>`.
bool isSizedForAnotherType(const Launch &launch) {
  return launch.sharedElement != nullptr && launch.sharedSizeof != nullptr &&
         launch.sharedSizeof->type->size < launch.sharedElement->size &&
         launch.sharedBytes == launch.binding.block[0] * launch.sharedSizeof->type->size;
}

} // namespace

void launchConfig(const Event &event, Context &context) {
  const auto *launch = std::get_if<Launch>(&event);
  if (launch == nullptr)
    return;
  const std::string kernel = actionOf(event);
  const Polynomial &shared = launch->sharedBytes;
  if (const auto broken = contracts::brokenLaunchLimit(mildest(context, launch->binding.grid),
                                                       mildest(context, launch->binding.block))) {
    Draft &draft = context.report(nullptr, "{0} does not start: {1}", kernel, *broken);
    // In `int blocks = 0; if (...) blocks = ...;` the path with zero often has no work to do, so a
    // zero is reported only if every path has it.
    if (llvm::is_contained(launch->binding.grid, Polynomial(0)) ||
        llvm::is_contained(launch->binding.block, Polynomial(0)))
      draft.claim = Claim::OnEveryPath;
  } else if (std::cmp_greater(shared.constant().value_or(0), contracts::mostSharedBytesByDefault) &&
             !context.program().everDoes(contracts::Verb::Enlarge)) {
    context.report(nullptr,
                   "{0} asks for {1} bytes of dynamic shared memory; more than {2} must be allowed "
                   "with cudaFuncSetAttribute",
                   kernel, context.print(shared), contracts::mostSharedBytesByDefault);
  } else if (shared == 0 && launch->sharedNeeded != 0) {
    context.report(nullptr, "{0} uses dynamic shared memory, but is launched with none", kernel)
        .note(launch->sharedArray, "its size is the third argument between the chevrons");
  } else if (isBelow(context, shared, launch->sharedNeeded)) {
    context
        .report(nullptr, "{0} uses {1} bytes of dynamic shared memory, but is launched with {2}",
                kernel, context.print(launch->sharedNeeded), context.print(shared))
        .note(launch->sharedArray, "it is declared here")
        .shortfall = {launch->sharedNeeded, shared, shared};
  } else if (isSizedForAnotherType(*launch)) {
    context
        .report(nullptr,
                "{0} keeps a '{1}' of dynamic shared memory for each thread, but is launched with "
                "a '{2}' for each",
                kernel, spelling(launch->sharedElement), spelling(launch->sharedSizeof->type))
        .note(launch->sharedArray, "it is declared here");
  }
}

} // namespace cutidy::checks
