#include "tool/verbs/explain_verb.h"

#include "checks/catalogue.h"
#include "support/errors.h"
#include "tool/base/console.h"
#include "tool/base/option_parser.h"
#include "tool/settings/settings.h"

#include <algorithm>

namespace cutidy::tool {

int runExplain(Arguments arguments) {
  const OptionParser parser("Usage: cutidy explain [CHECK]\n\n"
                            "Describes a check, or with no name says what each is for.\n");
  return withOperands(parser, arguments, [&](const Operands &operands) {
    if (operands.words.size() > 1 || operands.afterDashes)
      return fail("explain takes the name of one check");

    if (operands.words.empty()) {
      for (const checks::Description &check : checks::catalogue()) {
        std::string summary(check.summary);
        std::ranges::replace(summary, '\n', ' ');
        llvm::outs() << check.name << "\n    " << summary << '\n';
      }
      return exitClean;
    }
    const std::string &name = operands.words.front();
    const std::string_view page = checks::findPage(name);
    if (page.empty())
      return fail("there is no check '" + name + "'" + support::didYouMean(name, checkNames()));
    llvm::outs() << page;
    return exitClean;
  });
}

} // namespace cutidy::tool
