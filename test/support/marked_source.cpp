#include "test/support/marked_source.h"

#include "test/support/process.h"

#include <catch2/catch_test_macros.hpp>

#include <fstream>
#include <sstream>

namespace cutidy::test {

std::string readSourceFile(const std::string &path) {
  std::ifstream file(std::string(CUTIDY_SOURCE_DIR) + "/" + path);
  INFO(path);
  REQUIRE(file.is_open());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::string checkMarkedLines(const std::string &path, const std::string &check, Gaps gaps) {
  const std::string source = readSourceFile(path);
  std::vector<std::string> expected;
  std::istringstream lines(source);
  int number = 0;
  for (std::string line; std::getline(lines, line);)
    if (++number; line.ends_with("// expect"))
      expected.push_back("case.cu:" + std::to_string(number) + " " + check);
  REQUIRE_FALSE(expected.empty());

  const ScratchFolder folder;
  folder.write("case.cu", source);
  const Outcome outcome = runCutidy(folder, {"--strict", "--checks=-*," + check, "case.cu"});
  INFO(path << '\n' << outcome);
  CHECK(findingsIn(outcome.out) == expected);
  CHECK(outcome.status == (gaps == Gaps::Expected ? 2 : 1));
  return outcome.out;
}

} // namespace cutidy::test
