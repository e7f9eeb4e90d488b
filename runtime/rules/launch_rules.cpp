#include "runtime/rules/launch_rules.h"

#include "contracts/check_names.h"

#include <cupti.h>

#include <algorithm>

namespace cutidy::runtime {
namespace {

namespace checks = check_names;

template <class Shape>
Launch launchOf(const Shape &shape, const void *kernel, void *const *arguments) {
  return {kernel,
          {shape.gridDimX, shape.gridDimY, shape.gridDimZ},
          {shape.blockDimX, shape.blockDimY, shape.blockDimZ},
          shape.sharedMemBytes,
          addressOf(shape.hStream),
          arguments};
}

} // namespace

Launch decodeLaunch(const Call &call) {
  if (call.api().role == Role::Launch) {
    // `cuLaunchKernel`'s parameters are `cuLaunchCooperativeKernel`'s plus one at the end, so this
    // struct serves for both.
    const auto &given = *static_cast<const cuLaunchCooperativeKernel_params *>(call.arguments());
    return launchOf(given, given.f, given.kernelParams);
  }
  const auto &given = *static_cast<const cuLaunchKernelEx_params *>(call.arguments());
  return given.config == nullptr ? Launch{} : launchOf(*given.config, given.f, given.kernelParams);
}

void LaunchRules::addKernel(const void *kernel, const char *name, ParameterSizes sizes) {
  shadow_.refresh();
  kernels_.try_emplace(kernel, Kernel{kernelText(name), std::move(sizes)});
}

void LaunchRules::forgetKernels() {
  kernels_.clear();
  lastKernel_ = nullptr;
}

std::string_view LaunchRules::lastKernel() const {
  return lastKernel_ == nullptr ? std::string_view() : lastKernel_->text;
}

void LaunchRules::explainFailure(Call &call, const Launch &launch) {
  if (launch.kernel == nullptr)
    return;
  std::optional<std::string> reason = contracts::brokenLaunchLimit(launch.grid, launch.block);
  if (!reason && call.status == CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES)
    reason = concat("it needs too many registers for a block of ",
                    launch.block[0] * launch.block[1] * launch.block[2], " threads");
  if (!reason && call.status == CUDA_ERROR_INVALID_VALUE &&
      launch.sharedBytes > contracts::mostSharedBytesByDefault)
    reason = concat(bytesText(launch.sharedBytes),
                    " of dynamic shared memory are more than it has opted into");
  if (!reason && call.status == CUDA_ERROR_INVALID_CLUSTER_SIZE)
    reason = "its grid does not divide into its clusters, or those are too large";
  // The kernel's own limits are lower if it has `__launch_bounds__` or static shared memory.
  if (!reason && call.status == CUDA_ERROR_INVALID_VALUE)
    reason =
        concat("it does not allow a block of ", launch.block[0] * launch.block[1] * launch.block[2],
               " threads with ", bytesText(launch.sharedBytes), " of dynamic shared memory");
  if (reason)
    reporter_.blame(
        call, {.check = checks::launchConfig,
               .message = concat(kernelText(call.kernelName), " cannot be launched: ", *reason),
               .proviso = Proviso::OwnCall});
}

void LaunchRules::recordSuccess(Call &call, const Launch &launch) {
  Kernel &kernel = kernels_.at(launch.kernel);
  lastKernel_ = &kernel;
  const StreamUse use = streams_.enqueue(call, launch.stream, "a kernel");
  stream_ = launch.stream;
  if (!kernel.sizes || launch.arguments == nullptr || shadow_.kernelsSeeHostTables)
    shadow_.assumeAllWritten();
  if (!kernel.sizes || launch.arguments == nullptr)
    return;
  for (std::size_t i = 0; i < kernel.sizes->size(); ++i) {
    const std::size_t size = (*kernel.sizes)[i];
    shadow_.forEachAddressIn(addressOf(launch.arguments[i]), size, [&](std::size_t, Address word) {
      examine(call, kernel, use, {i + 1, size == sizeof(Address), word});
    });
  }
}

void LaunchRules::examine(Call &call, Kernel &kernel, const StreamUse &use,
                          const Argument &argument) {
  const Region region = shadow_.locate(argument.word);
  if (region.block != nullptr) {
    examineBlock(call, kernel, use, argument, *region.block);
    return;
  }
  // The kernel may reach any block through this address: it could be an end pointer, or point to a
  // table of pointers that the GPU can read.
  shadow_.assumeAllWritten();
  if (!isPageable(region.space) || !maySuspect(kernel))
    return;
  suspect(kernel, argument,
          {checks::hostPointerOnDevice,
           concat(kernel.text, " is given ", describe(region.space),
                  argument.isWhole ? " as argument " : " inside argument ", argument.number,
                  ", and the device faults"),
           historyOf(region, argument.word), reporter_.hostBuffer(argument.word, 0)});
}

void LaunchRules::examineBlock(Call &call, Kernel &kernel, const StreamUse &use,
                               const Argument &argument, Block &block) {
  if (!block.freed) {
    block.written = true;
    block.lost = false;
    block.lastUse = use;
    streams_.useBlock(use, block);
    if (!isDeviceOnly(block.space))
      shadow_.assumeAllWritten();
    if (block.heldPointer && maySuspect(kernel)) {
      const HeldPointer &held = *block.heldPointer;
      std::vector<Note> notes = historyOf(shadow_.locate(held.value), held.value);
      notes.insert(notes.begin(), {concat("the pointer is copied here, to offset ", held.offset),
                                   held.copied.trace});
      suspect(kernel, {},
              {checks::hostPointerOnDevice,
               concat("argument ", argument.number, " of ", kernel.text,
                      " leads to a pointer to pageable host memory, and the device faults"),
               std::move(notes)});
    }
    return;
  }

  // This is a certain use after free only if the whole argument is the freed block's start. A
  // struct may hold a stale pointer that is never used, and the address may be the end pointer of a
  // live block.
  const Block *before = shadow_.blocks.find(argument.word - 1);
  const bool certain =
      argument.isWhole && argument.word == block.start && (before == nullptr || before->freed);
  if (!certain && !maySuspect(kernel))
    return;
  const Fault fault{.check = checks::useAfterFree,
                    .message = concat(kernel.text, " is given released ", describe(block.space),
                                      " in argument ", argument.number),
                    .notes = historyOf(block, argument.word),
                    .proviso = certain ? Proviso::OwnCall : Proviso::None};
  if (certain)
    reporter_.blameUseAfterRelease(call, block, fault);
  else
    suspect(kernel, argument, fault);
}

/// Whether to record another suspect for this kernel. Its stack trace costs as much as the launch,
/// and a kernel that was suspected many times without a fault is probably correct.
bool LaunchRules::maySuspect(const Kernel &kernel) const {
  constexpr unsigned mostSuspicions = 64;
  return kernel.suspicions < mostSuspicions && shadow_.captures == 0;
}

void LaunchRules::suspect(Kernel &kernel, const Argument &argument, Fault fault) {
  constexpr std::size_t mostSuspects = 16;
  ++kernel.suspicions;
  if (suspects_.size() == mostSuspects)
    suspects_.pop_front();
  suspects_.push_back({std::move(fault), captureTrace(), stream_, argument.isWhole});
}

void LaunchRules::acquit(std::optional<Stream> stream) {
  if (!suspects_.empty())
    std::erase_if(suspects_,
                  [&](const Suspect &suspect) { return !stream || suspect.stream == *stream; });
}

bool LaunchRules::convict() {
  if (suspects_.empty())
    return false;
  // Prefer the first suspect whose pointer was a whole argument; otherwise take the first.
  const Suspect &culprit = *std::ranges::max_element(suspects_, {}, &Suspect::isWhole);
  reporter_.report(culprit.fault, culprit.trace);
  suspects_.clear();
  return true;
}

} // namespace cutidy::runtime
