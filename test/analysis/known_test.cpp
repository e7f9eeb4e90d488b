// What the analysis knows at a line, as --why tells it.

#include "test/support/marked_source.h"
#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <llvm/ADT/StringExtras.h>

#include <map>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// The texts of the `// known:` marks, by the number of the line of code that follows them.
std::map<int, Lines> marksIn(const std::string &source) {
  std::map<int, Lines> marks;
  Lines pending;
  int number = 0;
  for (llvm::StringRef line : llvm::split(source, '\n')) {
    ++number;
    line = line.ltrim();
    if (line.consume_front("// known: "))
      pending.push_back(line.str());
    else if (!pending.empty())
      marks[number].swap(pending);
  }
  return marks;
}

} // namespace

TEST_CASE("option --why tells what is seen, inferred or lost at each marked line") {
  const std::string source = readSourceFile("test/analysis/data/known.cu");
  const std::map<int, Lines> marks = marksIn(source);
  REQUIRE_FALSE(marks.empty());
  const ScratchFolder folder;
  folder.write("case.cu", source);
  for (const auto &[line, texts] : marks) {
    const Outcome outcome = runCutidy(folder, {"--why=case.cu:" + std::to_string(line)});
    CHECK(outcome.status == 0);
    for (const std::string &text : texts)
      CHECK_THAT(outcome.out, ContainsSubstring(text));
  }
}

TEST_CASE("the contract that --why advises restores what was lost") {
  const ScratchFolder folder;
  folder.write("a.cu", "float *reserve(int n);\n"
                       "void clear() {\n"
                       "  float *d = reserve(16);\n"
                       "  cudaMemset(d, 0, 16);\n"
                       "}\n");
  const std::string contract = "reserve(n): allocate(result, device, bytes=n)";
  CHECK_THAT(runCutidy(folder, {"--why=a.cu:4"}).out,
             ContainsSubstring("'d' is not known") && ContainsSubstring(contract));
  folder.write(".cutidy", "Contracts: ['" + contract + "']\n");
  CHECK_THAT(runCutidy(folder, {"--why=a.cu:4"}).out,
             ContainsSubstring("'d' points to device memory of 16 bytes") &&
                 !ContainsSubstring("not known"));
}

} // namespace cutidy::test
