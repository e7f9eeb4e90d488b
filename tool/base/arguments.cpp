#include "tool/base/arguments.h"

namespace cutidy::tool {

int withOperands(const OptionParser &parser, Arguments arguments,
                 llvm::function_ref<int(Operands)> act, int badUsageStatus) {
  llvm::Expected<Operands> operands = parser.parse(arguments);
  if (!operands) {
    fail(operands.takeError());
    return badUsageStatus;
  }
  if (operands->wantsHelp) {
    parser.printHelp(llvm::outs());
    return exitClean;
  }
  return act(std::move(*operands));
}

} // namespace cutidy::tool
