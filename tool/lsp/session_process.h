#pragma once

#include "tool/lint/lint_request.h"
#include "tool/lsp/channel.h"
#include "tool/lsp/editor_view.h"
#include "tool/lsp/messages.h"

#include <optional>

namespace cutidy::tool::lsp {

struct SessionStart {
  LintRequest request;      ///< Has one path: the document's real path.
  std::string baselinePath; ///< Empty for none.
  Question first;
  /// Where to pause a parse of the document. Without it, the session ends after one answer.
  std::optional<std::size_t> pauseOffset;
};

/// Answers the first question as the command line would, and keeps the other files' IR. Then it
/// parses the document as far as the pause, and forks there for each further question. So an edit
/// costs only the code below the pause, and a crash or a cancellation costs only that fork.
[[noreturn]] void runSession(const SessionStart &start, const Client &client, Channel &server);

} // namespace cutidy::tool::lsp
