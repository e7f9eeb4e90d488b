#include "tool/cli/verbs.h"

int main(int argc, char **argv) {
  return cutidy::tool::runCommandLine(std::vector<std::string>(argv + 1, argv + argc));
}
