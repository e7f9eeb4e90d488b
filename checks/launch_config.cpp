#include "analysis/ir/counts.h"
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

/// Whether the division is `(n + 255) / 256` with an `n` of 0, and not a plain `255 / 256`.
bool roundsZeroUp(const Origin &quotient) {
  const ir::Body &body = quotient.site.frame->routine->body();
  return quotient.amount == 0 &&
         ir::partsOf(body, quotient.instruction - body.code.data(), quotient.instruction->a)
                 .size() > 1;
}

/// Finds `k<double><<<grid, threads, threads * sizeof(float)>>>`.
bool isSizedForAnotherType(const Launch &launch) {
  return launch.sharedElement != nullptr && launch.sharedSizeof != nullptr &&
         launch.sharedSizeof->type->size < launch.sharedElement->size &&
         launch.sharedBytes == launch.binding.block[0] * launch.sharedSizeof->type->size;
}

/// The limit of the kernel's own that the launch breaks, if any.
std::optional<std::string> brokenKernelLimit(const Launch &launch,
                                             const contracts::Dimensions &block) {
  if (launch.kernel == nullptr)
    return std::nullopt;
  const ir::Function &kernel = *launch.kernel->function;
  if (const std::uint64_t threads = block[0] * block[1] * block[2];
      kernel.mostThreads != 0 && threads > kernel.mostThreads)
    return llvm::formatv("a block has {0} threads, and its __launch_bounds__ allow {1}", threads,
                         kernel.mostThreads);
  for (const auto [axis, side] : llvm::enumerate(kernel.cluster))
    if (const std::int64_t blocks = launch.binding.grid.at(axis).constant().value_or(0);
        side != 0 && blocks % side != 0)
      return llvm::formatv("grid.{0} is {1}, which is no multiple of its cluster's {2}",
                           "xyz"[axis], blocks, side);
  return std::nullopt;
}

/// The size of the `__shared__` arrays that the compiler cannot drop, being written and read.
std::int64_t staticSharedBytes(const Launch &launch) {
  const analysis::Footprint *kernel = launch.binding.footprint;
  std::int64_t total = 0;
  for (std::size_t index = 0; kernel != nullptr && index < kernel->buffers.size(); ++index) {
    const auto has = [&](bool writes) {
      return llvm::any_of(kernel->accesses, [&](const analysis::Footprint::Access &access) {
        return access.buffer == index && access.writes == writes;
      });
    };
    if (const auto &buffer = kernel->buffers[index];
        buffer.global != nullptr && buffer.global->shared && has(true) && has(false))
      total += buffer.bytes;
  }
  return total;
}

} // namespace

void launchConfig(const Event &event, Context &context) {
  const auto *launch = std::get_if<Launch>(&event);
  if (launch == nullptr)
    return;
  const std::string kernel = actionOf(event);
  const Polynomial &shared = launch->sharedBytes;
  const contracts::Dimensions block = mildest(context, launch->binding.block);
  contracts::Dimensions grid = mildest(context, launch->binding.grid);
  // With no elements to work on, nothing is lost if the kernel does not start.
  for (const auto [blocks, quotient] : llvm::zip(grid, launch->gridQuotients))
    if (quotient != nullptr && roundsZeroUp(*quotient))
      blocks = 1;
  if (const auto broken = contracts::brokenLaunchLimit(grid, block)) {
    Draft &draft = context.report(nullptr, "{0} does not start: {1}", kernel, *broken);
    // In `int blocks = 0; if (...) blocks = ...;` the path with zero often has no work to do, so a
    // zero is reported only if every path has it.
    // The same goes for a grid that is too large and depends on an input: a parser's branch for the
    // suffix 'G' gives sizes that no memory could hold.
    if (llvm::is_contained(launch->binding.grid, Polynomial(0)) ||
        llvm::is_contained(launch->binding.block, Polynomial(0)) ||
        (!contracts::brokenLaunchLimit({1, 1, 1}, block) &&
         !llvm::all_of(launch->binding.grid, std::mem_fn(&Polynomial::isConstant))))
      draft.claim = Claim::OnEveryPath;
  } else if (const auto own = brokenKernelLimit(*launch, block)) {
    context.report(nullptr, "{0} does not start: {1}", kernel, *own)
        .note(launch->kernel->function->span, "the kernel is declared here");
  } else if (const std::int64_t fixed =
                 shared.constant().value_or(0) > 0 ? staticSharedBytes(*launch) : 0;
             std::cmp_greater(shared.constant().value_or(0) + fixed,
                              contracts::mostSharedBytesByDefault) &&
             !context.program().everDoes(contracts::Verb::Enlarge)) {
    context.report(
        nullptr,
        "{0} asks for {1} bytes of dynamic shared memory{2}; more than {3} must be allowed "
        "with cudaFuncSetAttribute",
        kernel, context.print(shared),
        fixed != 0 ? " beside " + std::to_string(fixed) + " of static" : "",
        contracts::mostSharedBytesByDefault);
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
