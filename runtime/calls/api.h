#pragma once

#include "contracts/contract.h"
#include "runtime/calls/expression.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cutidy::runtime {

/// A contract's clause, bound to one function's signature.
struct BoundClause {
  contracts::Verb verb = contracts::Verb::Read;
  contracts::Space space = contracts::Space::Unknown;
  contracts::Side side = contracts::Side::Any;
  std::string family;
  Expression subject;
  Expression slot; ///< The subject's address.
  Expression bytes, rows, pitch, offset, kind, stream, when, gaps;
  Expression scale;      ///< The address of the factor that the buffer is multiplied by.
  Expression scaleBytes; ///< That factor's size.
};

/// How the runtime checks treat a call to a function.
enum class Role : std::uint8_t {
  Query,    ///< Only asks for information, so its failure is not reported.
  Neutral,  ///< Has nothing to do with buffers or with order.
  Harmless, ///< May order streams, but reads and writes no buffer.
  Opaque,   ///< May write or keep any pointer, and hand out any address.
  Contract,
  Launch, ///< `cuLaunchKernel` and its variants, which every launch passes through.
  LaunchEx,
  RuntimeLaunch, ///< Not watched, since the driver launch that it makes is.
  StreamWait,    ///< The host waits for, or asks about, the stream that is the first argument.
  EventWait,     ///< The same for an event.
  DeviceWait,
  MakeHandle, ///< Stores an event or a blocking stream through its first argument.
  MakeStreamWithFlags,
  DestroyHandle,
  Record,
  Await,
  BeginCapture,
  EndCapture,
  FindSymbol, ///< Stores a device variable's address through its first argument.
  FindManaged,
  UnloadCode,
};

struct Api {
  std::string name; ///< As written in source, without suffixes such as `_v2`.
  Role role = Role::Opaque;
  bool isDriver = false;
  bool isPerThread = false; ///< Stream 0 means the calling thread's own stream.
  std::vector<BoundClause> clauses;

  [[nodiscard]] const BoundClause *find(contracts::Verb verb) const;
};

/// Describes a function of the runtime or driver API, given the name that CUPTI has for it.
Api describeApi(std::string_view name);

/// Describes a function by its contract. Its role is `Opaque` if it has none.
Api bindContract(std::string_view name, const Signature &signature);

/// The enumerator for a status, such as "cudaErrorInvalidValue".
std::string statusName(int status, bool isDriver);

} // namespace cutidy::runtime
