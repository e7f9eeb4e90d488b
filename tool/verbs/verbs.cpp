#include "tool/verbs/verbs.h"

#include "tool/base/console.h"
#include "tool/lsp/lsp_verb.h"
#include "tool/run/confirm/confirm_verb.h"
#include "tool/run/doctor_verb.h"
#include "tool/run/run_verb.h"
#include "tool/verbs/check_verb.h"
#include "tool/verbs/explain_verb.h"
#include "tool/verbs/merge_verb.h"

#include <array>

namespace cutidy::tool {

llvm::ArrayRef<Verb> verbs() {
  static constexpr std::array all = std::to_array<Verb>({
      {"check", "lint files or folders; this is the default", runCheck},
      {"run", "run a program under the sanitizer", runSanitized},
      {"confirm", "lint, run, and give each finding a verdict", runConfirm},
      {"merge", "join JSON reports, such as those of shards, in any format", runMerge},
      {"doctor", "show the toolkit, driver and GPU, and what works with them", runDoctor},
      {"explain", "describe a check, with an example", runExplain},
      {"lsp", "serve an editor, by the Language Server Protocol", runLanguageServer},
  });
  return all;
}

int runCommandLine(Arguments arguments) {
  for (const Verb &verb : verbs())
    if (!arguments.empty() && arguments.front() == verb.name)
      return finishOutput(verb.run(arguments.drop_front()));
  return finishOutput(runCheck(arguments));
}

} // namespace cutidy::tool
