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
  std::uint64_t address = 0; ///< In the module's file, and inside the call instruction.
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

/// Stack or static memory, whose extent and type only the program's files know.
struct HostBuffer {
  std::uint64_t address = 0; ///< In the module's file, if there is a module.
  std::string module;        ///< Empty for the stack.
  std::uint64_t bytes = 0;
  std::uint64_t pointeeBytes = 0; ///< The least room behind its first word; 0 if no pointer.
  bool pointerLost = false;       ///< The call left something that is no address in that word.

  bool operator==(const HostBuffer &) const = default;
};

enum class EventKind : std::uint8_t {
  Fault,
  HostAccess, ///< A fault only if the buffer's variable turns out too small, or a pointer.
  Reached,    ///< A checked call was made from this stack.
  Reduction,  ///< `message` is the result of a reduction that was verified.
  Problem,    ///< `message` says why the process cannot be checked.
};

/// What the launcher must establish before it reports a fault.
enum class Proviso : std::uint8_t {
  None,
  OwnCall,     ///< The call is not a CUDA library's.
  Unoptimised, ///< No compiler can have dropped a variable that the source still has in scope.
};

struct Event {
  EventKind kind = EventKind::Fault;
  std::string check;
  std::string message;
  Stack stack;
  std::vector<Remark> remarks;
  std::optional<HostBuffer> buffer;
  std::uint32_t counter = 0; ///< Where Tally::repeats counts it; 0 if nowhere.
  Proviso proviso = Proviso::None;

  bool operator==(const Event &) const = default;
};

std::string encode(const Event &event);

/// Takes the first event off `bytes`, or leaves them alone if it is not all there yet.
std::optional<Event> decode(std::string_view &bytes);

} // namespace cutidy::runtime
