#pragma once

#include "analysis/ir/span.h"

namespace cutidy::analysis {

/// Why a fact is less than seen. The verdict on a finding, `--why` and `--stats` all go by these.
/// `subject` below is that of the `Evidence`.
enum class Reason : std::uint8_t {
  None, ///< It was seen on this path.

  // Inferred from elsewhere.
  FieldStores, ///< Every store to the field `subject` gives it this kind of memory.
  Contract,    ///< The project's contract for the function `subject` says so.
  Use,         ///< The code treats it as such.

  // Never known, since it comes from outside the entry.
  UnknownCaller, ///< A parameter of the entry `subject`.
  UnknownGlobal, ///< The global `subject`, in an entry other than `main`.
  UnknownField,  ///< The field `subject` of an object that comes from either.
  UnknownExtent, ///< The size of what the field `subject` holds, whose kind is inferred.
  Input,         ///< What the library function `subject` gives.

  // Lost on the way.
  NoDefinition, ///< In a call of `subject`, as are the next six.
  Rationed,
  NotFollowed,
  Recursion,
  OverBudget,
  NoContract,
  IndirectCall,
  ParseError,
  Unsupported, ///< The IR cannot express the code.
  JoinedPaths,
  Loop,
  UnknownElement,
  Arithmetic,
  Container,
  DeviceData,
  Probed, ///< The program asks at run time where the memory is.
  Released,
  LaterCall, ///< Anything may happen between the constructor and this method, or before a callback.
};

/// What a fact rests on.
struct Evidence {
  enum class Kind : std::uint8_t { Seen, Inferred, Lost };

  Reason reason = Reason::None;
  ir::Span place; ///< What it is inferred from, or where it was lost.
  ir::Name subject;

  [[nodiscard]] Kind kind() const {
    if (reason == Reason::None)
      return Kind::Seen;
    return reason <= Reason::Use ? Kind::Inferred : Kind::Lost;
  }
  /// False for what came from outside the entry, which another entry may know.
  [[nodiscard]] bool wasLostOnTheWay() const { return reason >= Reason::NoDefinition; }

  bool operator==(const Evidence &) const = default;
  static auto members(auto &s) { return std::tie(s.reason, s.place, s.subject); }
};

/// What a fact rests on that needs both. Of two that are as weak, it is the first.
inline const Evidence &weaker(const Evidence &first, const Evidence &second) {
  const auto weakness = [](const Evidence &each) {
    return std::tuple(each.kind(), each.wasLostOnTheWay(), each.reason == Reason::Use);
  };
  return weakness(first) < weakness(second) ? second : first;
}

} // namespace cutidy::analysis
