#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// What the injected library tells the launcher.
namespace cutidy::runtime {

struct Frame {
  std::string module;        ///< Empty for code in no file.
  std::uint64_t address = 0; ///< Relative to the module's file; inside the call instruction.
  std::uint64_t stackPointer = 0;
  std::uint64_t framePointer = 0;

  bool operator==(const Frame &) const = default;
};

/// Innermost frame first.
using Stack = std::vector<Frame>;

struct Remark {
  std::string message;
  Stack stack; ///< Empty if the remark is about the event's own line.

  bool operator==(const Remark &) const = default;
};

/// A buffer in stack or static memory. The launcher finds its variable's size and type in the
/// program's debug information or symbol table.
struct HostBuffer {
  std::uint64_t address = 0; ///< In the module's file, if there is a module.
  std::string module;        ///< Empty for the stack.
  std::uint64_t bytes = 0;
  /// If its first word is a pointer, the bytes available there (at least 1, if unknown); else 0.
  std::uint64_t pointeeBytes = 0;
  /// The call overwrote that pointer with something that is not an address.
  bool pointerLost = false;

  bool operator==(const HostBuffer &) const = default;
};

enum class EventKind : std::uint8_t {
  Fault,
  /// A fault only if the launcher finds that the variable is too small or is a pointer.
  HostAccess,
  /// A fault only if the linter finds that the kernels do with their memory what makes it one.
  Suspicion,
  Reached,   ///< A checked call was made from this stack.
  Reduction, ///< `message` is the result of a reduction that was verified.
  Problem,   ///< `message` says why the process cannot be checked.
};

/// What the launcher must establish before it reports a fault.
enum class Proviso : std::uint8_t {
  None,
  OwnCall,     ///< The program made the call, not a CUDA library such as cuBLAS.
  Unoptimised, ///< The code is unoptimised, so no variable in scope was optimised away.
};

struct Event {
  EventKind kind = EventKind::Fault;
  std::string check;
  std::string message;
  Stack stack;
  std::vector<Remark> remarks;
  std::optional<HostBuffer> buffer;
  std::uint32_t counter = 0; ///< Its index in `Tally::repeats`; 0 if it has none.
  Proviso proviso = Proviso::None;

  bool operator==(const Event &) const = default;
};

std::string encode(const Event &event);

/// Takes the first event off `bytes`, or leaves them alone if it is not all there yet.
std::optional<Event> decode(std::string_view &bytes);

} // namespace cutidy::runtime
