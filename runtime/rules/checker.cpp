#include "runtime/rules/checker.h"

#include "contracts/check_names.h"

#include <cuda.h>
#include <driver_types.h>

#include <algorithm>

namespace cutidy::runtime {
namespace {

using contracts::Verb;
namespace checks = check_names;

// The runtime and driver APIs use the same numbers for the statuses below, so the lists serve both.

/// Failures that are not reported, since programs poll or probe for them and carry on.
constexpr std::array expectedStatuses = {
    cudaErrorMemoryAllocation,
    cudaErrorCudartUnloading,
    cudaErrorNoDevice,
    cudaErrorUnsupportedLimit,
    cudaErrorPeerAccessUnsupported,
    cudaErrorSymbolNotFound,
    cudaErrorNotReady,
    cudaErrorPeerAccessAlreadyEnabled,
    cudaErrorPeerAccessNotEnabled,
    cudaErrorSetOnActiveProcess,
    cudaErrorNotSupported,
    cudaErrorHostMemoryAlreadyRegistered,
    cudaErrorGraphExecUpdateFailure,
};

/// Sticky errors: a kernel has failed, and every later call in its context returns the same status.
constexpr std::array stickyStatuses = {
    cudaErrorIllegalAddress,      cudaErrorLaunchTimeout,      cudaErrorAssert,
    cudaErrorHardwareStackError,  cudaErrorIllegalInstruction, cudaErrorMisalignedAddress,
    cudaErrorInvalidAddressSpace, cudaErrorInvalidPc,          cudaErrorLaunchFailure,
    cudaErrorContained,           cudaErrorTensorMemoryLeak,   cudaErrorExternalDevice,
};

bool isAmong(int status, std::span<const cudaError> statuses) {
  return std::ranges::any_of(statuses, [&](cudaError known) { return known == status; });
}

bool changesLifetime(const Api &api) {
  return std::ranges::any_of(api.clauses, [](const BoundClause &clause) {
    return clause.verb == Verb::Allocate || clause.verb == Verb::Release ||
           clause.verb == Verb::Pin || clause.verb == Verb::Unpin;
  });
}

} // namespace

void Checker::enter(Call &call) {
  if (forked)
    return;
  if (changesLifetime(call.api()))
    lifetimes.checkBeforehand(call);
  else
    buffers.checkBeforehand(call);
}

void Checker::leave(Call &call) {
  tally_.callsChecked.fetch_add(1, std::memory_order_relaxed);
  reporter.noteReached();
  if (call.status == 0)
    recordSuccess(call);
  else if (call.api().role != Role::Query && call.api().role != Role::FindSymbol &&
           call.api().role != Role::FindManaged)
    explainFailure(call);
  // `cudaStreamEndCapture` ends the capture even when it fails, except with these two statuses.
  if (call.api().role == Role::EndCapture && shadow.captures > 0 &&
      call.status != cudaErrorIllegalState && call.status != cudaErrorStreamCaptureWrongThread) {
    --shadow.captures;
    shadow.assumeAllWritten();
  }
}

void Checker::recordCode(const Call &call) {
  const Role role = call.api().role;
  if (role == Role::FindSymbol && call.word(0) != 0) {
    lifetimes.addSymbol(load<Address>(call.word(0)), call.context);
  } else if (role == Role::FindManaged) {
    shadow.kernelsSeeHostTables = true;
    shadow.hasManagedVariables = true;
  } else if (role == Role::UnloadCode) {
    launches.forgetKernels();
    lifetimes.forgetSymbols();
  }
}

void Checker::recordSuccess(Call &call) {
  switch (call.api().role) {
  case Role::Contract:
    if (changesLifetime(call.api()))
      lifetimes.recordSuccess(call);
    else
      buffers.recordSuccess(call);
    if (call.copyKind() == contracts::CopyKind::DeviceToHost && !call.stream())
      launches.acquit(0);
    break;
  case Role::Launch:
  case Role::LaunchEx:
    launches.recordSuccess(call, decodeLaunch(call));
    break;
  case Role::StreamWait:
    streams.recordSuccess(call);
    launches.acquit(call.word(0));
    break;
  case Role::DeviceWait:
    streams.recordSuccess(call);
    launches.acquit(std::nullopt);
    break;
  case Role::BeginCapture:
    ++shadow.captures;
    break;
  case Role::Opaque:
    shadow.assumeAllWritten();
    shadow.blocks.forgetFreed();
    [[fallthrough]];
  case Role::Harmless:
  case Role::EventWait:
  case Role::MakeHandle:
  case Role::MakeStreamWithFlags:
  case Role::DestroyHandle:
  case Role::Record:
  case Role::Await:
    streams.recordSuccess(call);
    break;
  default:
    recordCode(call);
  }
}

void Checker::explainFailure(Call &call) {
  const Api &api = call.api();
  if (isAmong(call.status, stickyStatuses)) {
    explainDeviceFault(call);
    return;
  }
  const std::string failure =
      concat(api.name, " fails with ", statusName(call.status, api.isDriver));
  if (forked && call.status == cudaErrorInitializationError) {
    // Do not report cleanup calls: a child that exits normally runs its parent's destructors.
    if (api.find(Verb::Release) == nullptr && api.role != Role::UnloadCode &&
        api.name.find("Destroy") == std::string::npos)
      reporter.blame(
          call, {checks::callContext, failure + " in a child forked after its parent used CUDA"});
    return;
  }

  const auto isNull = [](const Buffer &buffer) { return buffer.address == 0; };
  if (lifetimes.hasBlamedAllocation() && std::ranges::any_of(call.buffers(), isNull))
    return;
  const bool isLaunch = api.role == Role::Launch || api.role == Role::LaunchEx;
  streams.explainFailure(call, isLaunch ? std::optional(decodeLaunch(call).stream) : std::nullopt);
  if (isLaunch) {
    launches.explainFailure(call, decodeLaunch(call));
  } else if (call.status == cudaErrorInvalidValue || call.status == cudaErrorInvalidPitchValue ||
             call.status == cudaErrorInvalidSymbol || api.find(Verb::Allocate) != nullptr) {
    lifetimes.explainFailure(call);
    buffers.explainFailure(call);
  }
  if (call.status == cudaErrorInvalidSymbol)
    reporter.blame(call, {checks::symbolMisuse, failure});
  if (isAmong(call.status, expectedStatuses))
    return;
  shadow.assumeAllWritten();
  Fault fault{.check = checks::apiError, .message = failure, .proviso = Proviso::OwnCall};
  // Attach the symbol, so that the launcher can look up the size of its host-side variable and tell
  // whether the copy overflows it.
  for (const Buffer &buffer : call.buffers())
    if (buffer.side == contracts::Side::Symbol)
      fault.buffer = reporter.hostBuffer(buffer.address, buffer.offset + buffer.extent());
  reporter.blame(call, fault);
}

void Checker::explainDeviceFault(Call &call) {
  const bool alreadyKnown = std::exchange(deviceFaulted_, true) || call.explained;
  call.explained = true;
  if (alreadyKnown || (call.status == cudaErrorIllegalAddress && launches.convict()))
    return;
  // If a mistake has been reported already, it is the likely cause of this fault.
  if (reporter.hasReported())
    return;
  Fault fault{checks::apiError,
              concat(call.api().name, " returns ", statusName(call.status, call.api().isDriver),
                     " from earlier work on the device")};
  if (!launches.lastKernel().empty())
    fault.notes.push_back({concat("the last launch was of ", launches.lastKernel())});
  reporter.report(fault);
}

void Checker::destroyContext(const void *context, std::string_view function) {
  lifetimes.destroyContext(context, function);
  launches.forgetKernels();
  launches.acquit(std::nullopt);
  deviceFaulted_ = false;
}

} // namespace cutidy::runtime
