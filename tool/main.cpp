#include "tool/base/memory.h"
#include "tool/verbs/verbs.h"

int main(int argc, char **argv) {
  cutidy::tool::failWhenMemoryRunsOut();
  return cutidy::tool::runCommandLine(std::vector<std::string>(argv + 1, argv + argc));
}
