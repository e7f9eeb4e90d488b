// The journal that a running program leaves for the launcher.

#include "runtime/protocol/event.h"
#include "test/fuzz/harness.h"

namespace cutidy::fuzz {

using runtime::Event;

std::vector<std::string> seeds() {
  const runtime::Stack stack = {{"/bin/app", 0x1234, 16, 32}, {}};
  const std::string fault = runtime::encode({.check = "cuda-pitch",
                                             .message = "the pitch is 0",
                                             .stack = stack,
                                             .remarks = {{"allocated here", stack}},
                                             .buffer = runtime::HostBuffer{.bytes = 8},
                                             .counter = 3});
  return {fault, runtime::encode({.kind = runtime::EventKind::Reached}) + fault};
}

void check(llvm::StringRef input) {
  std::string_view rest = input;
  for (std::size_t before = rest.size();; before = rest.size()) {
    const std::optional<Event> event = runtime::decode(rest);
    require(event ? rest.size() < before : rest.size() == before, "only a whole record is taken");
    if (!event)
      return;
    const std::string bytes = runtime::encode(*event);
    std::string_view whole = bytes;
    std::string_view cut = whole.substr(0, whole.size() - 1);
    require(runtime::decode(whole) == event && whole.empty(), "a record reads back the same");
    require(!runtime::decode(cut), "a record that is cut short waits for the rest");
  }
}

} // namespace cutidy::fuzz
