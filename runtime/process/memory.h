#pragma once

#include "runtime/process/trace.h"

#include <cstddef>
#include <cstring>
#include <optional>

/// Reading the program's memory.
namespace cutidy::runtime {

struct Range {
  Address start = 0;
  Address end = 0;

  [[nodiscard]] bool contains(Address address) const { return start <= address && address < end; }
};

inline Address addressOf(const void *pointer) {
  return reinterpret_cast<Address>(pointer);
}

inline void *pointerTo(Address address) {
  return reinterpret_cast<void *>(address);
}

/// A plain read, for memory that is known to be mapped.
template <class T>
T load(Address address) {
  T value;
  std::memcpy(&value, pointerTo(address), sizeof value);
  return value;
}

/// Copies memory, returning false where a plain read would fault. Costs a system call.
bool tryRead(Address from, void *to, std::size_t bytes);

std::optional<Address> tryReadWord(Address from);

/// The calling thread's stack.
Range currentStack();

} // namespace cutidy::runtime
