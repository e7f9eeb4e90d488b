#pragma once

#include "tool/lsp/document.h"

#include <vector>

namespace cutidy::tool::lsp {

/// Shares the machine among the open documents. The one in use comes first; the others wait until
/// the typing has stopped, and go one at a time.
class Scheduler {
public:
  /// Starts the work that is due. Returns when to call again, if nothing else happens by then.
  Clock::time_point run(std::vector<Document *> documents);

private:
  Clock::time_point nextLook_; ///< At the files on disk.
};

} // namespace cutidy::tool::lsp
