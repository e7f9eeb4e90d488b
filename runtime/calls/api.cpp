#include "runtime/calls/api.h"

#include "contracts/table.h"
#include "runtime/calls/signatures.h"

#include <cuda.h>
#include <driver_types.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <span>

namespace cutidy::runtime {
namespace {

using contracts::Key;
using contracts::Verb;

struct Pattern {
  std::string_view part; ///< A substring of the function's name.
  Role role;
};

/// Roles by name, for the functions whose contracts do not give one. The first match wins, and a
/// name with no match is `Opaque`.
constexpr auto patterns = std::to_array<Pattern>({
    {"MultiDevice", Role::Opaque},
    {"GetGlobal", Role::FindSymbol},
    {"cuLibraryGetManaged", Role::FindManaged},
    {"Unload", Role::UnloadCode},
    {"GetMapped", Role::Opaque},
    {"HostGetDevicePointer", Role::Opaque},
    {"cudaGetSymbol", Role::Neutral},
    {"cuLibraryGetKernel", Role::Neutral},
    {"Ipc", Role::Opaque},
    {"GetHandleForAddressRange", Role::Opaque},
    {"Get", Role::Query},
    {"Peek", Role::Query},
    {"IsCapturing", Role::Query},
    {"CanAccess", Role::Query},
    {"Occupancy", Role::Query},
    {"TotalMem", Role::Query},
    {"CallConfiguration", Role::Query},
    {"ExchangeStreamCaptureMode", Role::Query},
    {"cuInit", Role::Query},
    {"cuLibraryLoad", Role::Query},
    {"cuCtxPushCurrent", Role::Query},
    {"cuCtxPopCurrent", Role::Query},
    {"cudaSetDevice", Role::Neutral},
    {"cuCtxSetCurrent", Role::Neutral},
    {"Graph", Role::Opaque},
    {"Value", Role::Opaque},
    {"BatchMemOp", Role::Opaque},
    {"Device", Role::Harmless},
    {"Ctx", Role::Harmless},
    {"Stream", Role::Harmless},
    {"Event", Role::Harmless},
    {"Func", Role::Neutral},
    {"Kernel", Role::Neutral},
    {"Module", Role::Neutral},
    {"Profiler", Role::Harmless},
    {"MemPrefetch", Role::Harmless},
    {"MemAdvise", Role::Harmless},
});

/// The role that a function's contract implies, if any. For functions that have no `Signature`, and
/// whose clauses therefore cannot be evaluated.
std::optional<Role> roleFromContract(const Api &api) {
  const auto contract = contracts::findContract(api.name, SIZE_MAX);
  if (!contract)
    return std::nullopt;
  if (const contracts::Clause *launch = contract->find(Verb::Launch)) {
    const bool hasConfig = launch->find(Key::Grid)->kind == contracts::Term::Kind::Member;
    const Role ofDriver = hasConfig ? Role::LaunchEx : Role::Launch;
    return api.isDriver ? ofDriver : Role::RuntimeLaunch;
  }
  if (contract->find(Verb::Finish) != nullptr)
    return api.name.find("Stream") != std::string::npos ? Role::StreamWait : Role::EventWait;
  for (const contracts::Clause &clause : contract->clauses) {
    if (clause.family != "stream" && clause.family != "event")
      continue;
    if (clause.verb == Verb::Destroy)
      return Role::DestroyHandle;
    return clause.find(Key::Value) != nullptr ? Role::MakeStreamWithFlags : Role::MakeHandle;
  }
  if (contract->find(Verb::Record) != nullptr)
    return Role::Record;
  if (contract->find(Verb::Await) != nullptr)
    return Role::Await;
  if (contract->find(Verb::FinishAll) != nullptr && contract->clauses.size() == 1 &&
      contract->parameters.empty())
    return Role::DeviceWait;
  if (const contracts::Clause *capture = contract->find(Verb::Capture))
    return capture->find(Key::Value)->number != 0 ? Role::BeginCapture : Role::EndCapture;
  if (contract->find(Verb::Callback) != nullptr)
    return Role::Opaque;
  return std::nullopt;
}

/// Strips the CUDA version that CUPTI appends to a name, as in `cudaMemcpy_ptds_v7000`.
std::string_view withoutRelease(std::string_view name) {
  const std::size_t at = name.rfind("_v");
  constexpr std::size_t shortestSuffix = 6;
  return at != std::string_view::npos && name.size() - at >= shortestSuffix ? name.substr(0, at)
                                                                            : name;
}

BoundClause bindClause(const contracts::Clause &clause, const Signature &signature) {
  const auto value = [&](Key key) { return Expression::valueOf(clause.find(key), signature); };
  contracts::Term scaleBytes;
  if (const contracts::Term *scale = clause.find(Key::Scale))
    scaleBytes = {.kind = contracts::Term::Kind::ElementSize, .operands = {*scale}};
  return {.verb = clause.verb,
          .space = clause.space,
          // With `onDevice=`, the side depends on a handle's pointer mode, which is not tracked.
          .side = clause.find(Key::OnDevice) != nullptr ? contracts::Side::Any : clause.side,
          .family = clause.family,
          .subject = value(Key::Subject),
          .slot = Expression::addressOf(clause.find(Key::Subject), signature),
          .bytes = value(Key::Bytes),
          .rows = value(Key::Rows),
          .pitch = value(Key::Pitch),
          .offset = value(Key::Offset),
          .kind = value(Key::Kind),
          .stream = value(clause.verb == contracts::Verb::Queue ? Key::Subject : Key::Stream),
          .when = value(Key::When),
          .gaps = value(Key::Gaps),
          .scale = value(Key::Scale),
          .scaleBytes = Expression::valueOf(&scaleBytes, signature)};
}

struct Status {
  int value;
  std::string_view name;
};

#define STATUS(name) Status{name, #name},
constexpr std::array runtimeStatuses = {
#include "runtime_statuses.inc"
};
constexpr std::array driverStatuses = {
#include "driver_statuses.inc"
};

} // namespace

const BoundClause *Api::find(contracts::Verb verb) const {
  const auto found = std::ranges::find(clauses, verb, &BoundClause::verb);
  return found == clauses.end() ? nullptr : &*found;
}

Api bindContract(std::string_view name, const Signature &signature) {
  Api api{.name = contracts::plainName(name)};
  if (const auto contract = contracts::findContract(name, signature.size())) {
    api.role = Role::Contract;
    for (const contracts::Clause &clause : contract->clauses)
      api.clauses.push_back(bindClause(clause, signature));
  }
  return api;
}

Api describeApi(std::string_view name) {
  const bool isPerThread = name.find("_pt") != std::string_view::npos;
  const std::string plain = contracts::plainName(withoutRelease(name));
  name = plain;
  if (name.starts_with("__"))
    name.remove_prefix(2);
  const bool isDriver = !name.starts_with("cuda");
  Api api{.name = std::string(name), .isDriver = isDriver};
  const auto matches = [&](const Pattern &pattern) {
    return name.find(pattern.part) != std::string_view::npos;
  };
  if (const auto signature = findSignature(name)) {
    api = bindContract(name, *signature);
    api.isDriver = isDriver;
  } else if (const std::optional<Role> role = roleFromContract(api)) {
    api.role = *role;
  } else if (const auto *pattern = std::ranges::find_if(patterns, matches);
             pattern != patterns.end()) {
    api.role = pattern->role;
  }
  api.isPerThread = isPerThread;
  return api;
}

std::string statusName(int status, bool isDriver) {
  using Statuses = std::span<const Status>;
  const Statuses statuses = isDriver ? Statuses(driverStatuses) : Statuses(runtimeStatuses);
  const auto found = std::ranges::find(statuses, status, &Status::value);
  return found == statuses.end() ? "error " + std::to_string(status) : std::string(found->name);
}

} // namespace cutidy::runtime
