#include "tool/lsp/lsp_verb.h"

#include "tool/lsp/server.h"

#include <unistd.h>

#include <csignal>

namespace cutidy::tool {

int runLanguageServer(Arguments arguments) {
  constexpr unsigned longestDebounce = 60'000;
  lsp::Workspace workspace;
  unsigned debounce = 50;
  bool overStreams = true;
  OptionParser parser(
      "Usage: cutidy lsp [OPTIONS] [-- COMPILER FLAGS]\n\n"
      "Serves an editor over standard input and output, by the Language Server\n"
      "Protocol. Each open file is linted as by 'cutidy FILE', unsaved text and all.\n");
  workspace.request.addOptions(parser);
  parser.text("baseline", "FILE", "show only the findings that this file does not list",
              workspace.baselinePath);
  parser.number("debounce", "milliseconds of quiet that end a run of edits (default: 50)", debounce,
                longestDebounce);
  parser.flag("stdio", "does nothing; some editors pass it to every server", overStreams);
  return withOperands(parser, arguments, [&](Operands operands) {
    if (!operands.words.empty())
      return fail("lsp takes no paths; the editor names the files");
    if (workspace.request.shard)
      return fail("lsp does not take --shard");
    workspace.request.flags = std::move(operands.afterDashes);
    workspace.debounce = std::chrono::milliseconds(debounce);

    // Point stdout at stderr, so that nothing a worker prints can corrupt the protocol stream.
    lsp::Channel channel(::dup(STDIN_FILENO), ::dup(STDOUT_FILENO));
    ::dup2(STDERR_FILENO, STDOUT_FILENO);
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    std::ignore = std::signal(SIGCHLD, SIG_DFL);
    return lsp::Server(std::move(workspace), channel).run();
  });
}

} // namespace cutidy::tool
