#pragma once

#include "contracts/memory.h"
#include "runtime/calls/api.h"
#include "runtime/process/memory.h"
#include "runtime/process/trace.h"
#include "runtime/shadow/stream_order.h"

#include <array>
#include <optional>
#include <span>

namespace cutidy::runtime {

/// Memory that a call reads or writes.
struct Buffer {
  Address address = 0;
  std::size_t offset = 0;
  std::size_t width = 0; ///< Bytes in a row; 0 if empty or unknown.
  std::size_t rows = 1;
  std::optional<std::size_t> pitch;
  contracts::Side side = contracts::Side::Any;
  bool reads = false;
  bool writes = false;
  bool hasGaps = false; ///< The call may skip parts of what follows the first row.
  Range scale; ///< Where the factor is that the buffer is multiplied by; empty if it has none.

  [[nodiscard]] Address start() const { return address + offset; }

  /// The bytes spanned from the first to the last, padding included. SIZE_MAX on overflow.
  [[nodiscard]] std::size_t extent() const;
};

/// A call in progress.
class Call {
public:
  Call() = default;

  /// Evaluates the contract's buffers.
  Call(const Api &api, const void *arguments);

  [[nodiscard]] const Api &api() const { return *api_; }
  [[nodiscard]] const void *arguments() const { return arguments_; }
  [[nodiscard]] std::span<const Buffer> buffers() const { return {buffers_.data(), bufferCount_}; }
  [[nodiscard]] bool isCopy() const { return isCopy_; }
  [[nodiscard]] std::optional<contracts::CopyKind> copyKind() const { return copyKind_; }

  /// The call's stream argument; empty if it takes none.
  [[nodiscard]] std::optional<Stream> stream() const { return stream_; }

  [[nodiscard]] std::optional<std::uint64_t> value(const Expression &expression) const {
    return expression.evaluate(arguments_);
  }

  /// The argument at this position, if it and all before it are as wide as a pointer.
  [[nodiscard]] Address word(std::size_t position) const {
    return load<Address>(addressOf(arguments_) + (position * sizeof(Address)));
  }

  void add(const Buffer &buffer);

  const void *context = nullptr;
  const char *kernelName = nullptr; ///< Mangled.
  int status = 0;
  bool explained = false; ///< A fault was reported for this call, so no other will be.

  /// The `Block::serial` of the block that the call releases, noted on entry. Another thread may be
  /// allocated the same address before the call returns.
  std::uint64_t releasedSerial = 0;

  /// The call overwrites a pointer-sized stack or static buffer that held a valid pointer.
  bool overwritesPointer = false;

private:
  void addBuffer(const BoundClause &clause);

  const Api *api_ = nullptr;
  const void *arguments_ = nullptr;
  std::array<Buffer, 6> buffers_;
  std::size_t bufferCount_ = 0;
  std::optional<contracts::CopyKind> copyKind_;
  std::optional<Stream> stream_;
  bool isCopy_ = false;
};

} // namespace cutidy::runtime
