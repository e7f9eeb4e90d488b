#pragma once

#include "analysis/ir/name.h"

#include <cstdint>
#include <tuple>
#include <type_traits>

namespace cutidy::ir {

struct Span {
  Name file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::uint32_t offset = 0;
  std::uint32_t length = 0; ///< 0 where the text must not be edited, as in a macro's body.

  [[nodiscard]] bool contains(const Span &inner) const {
    return file && file == inner.file && offset <= inner.offset && inner.offset - offset <= length;
  }
  bool operator==(const Span &) const = default;
  static auto members(auto &s) { return std::tie(s.file, s.line, s.column, s.offset, s.length); }
};

/// Calls `visit` for each span inside a value that can be serialised.
template <class T, class Visit>
void forEachSpan(T &value, Visit &&visit) {
  if constexpr (std::is_same_v<std::remove_const_t<T>, Span>)
    visit(value);
  else if constexpr (requires { T::members(value); })
    std::apply([&](auto &...member) { (forEachSpan(member, visit), ...); }, T::members(value));
  else if constexpr (requires { value.begin()->members(*value.begin()); })
    for (auto &item : value)
      forEachSpan(item, visit);
}

} // namespace cutidy::ir
