#pragma once

#include "tool/lsp/document.h"

#include <vector>

namespace cutidy::tool::lsp {

/// Decides when each open document is analysed. The most recently used one goes first; the others
/// wait until typing has stopped, and go one at a time.
class Scheduler {
public:
  /// Starts the work that is due. Returns when to call again, if nothing else happens by then.
  Clock::time_point run(std::vector<Document *> documents);

private:
  Clock::time_point nextLook_; ///< When to next check the files on disk for changes.
};

} // namespace cutidy::tool::lsp
