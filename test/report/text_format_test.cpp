#include "report/text_format.h"
#include "test/support/scratch_folder.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::report {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::EndsWith;

std::string written(const Finding &finding, bool color = false) {
  std::string text;
  llvm::raw_string_ostream out(text);
  TextWriter(out, color).write(finding);
  return text;
}

} // namespace

TEST_CASE("a finding shows its line, its fix and its notes") {
  const test::ScratchFolder folder;
  folder.write("a.cu", "int *p;\r\n\tcopy(\"\u00E9\", &p);\r\n");
  const std::string file = folder.path("a.cu");
  CHECK(written({.location = {file, 2, 13},
                 .check = "cuda-check",
                 .message = "wrong",
                 .notes = {{{file, 1, 6}, "declared here"}},
                 .fix = {{file, 21, 1, ""}}}) == file +
                                                     ":2:13: warning: wrong [cuda-check]\n"
                                                     "    2 |     copy(\"\u00E9\", &p);\n"
                                                     "      |               ^\n"
                                                     "  fix |     copy(\"\u00E9\", p);\n" +
                                                     file +
                                                     ":1:6: note: declared here\n"
                                                     "    1 | int *p;\n"
                                                     "      |      ^\n");
}

TEST_CASE("a finding needs no column, source or file") {
  const test::ScratchFolder folder;
  folder.write("a.cu", "call();\n");
  CHECK_THAT(written({{folder.path("a.cu"), 1, 0}, "c", "m"}),
             EndsWith("a.cu:1: warning: m [c]\n    1 | call();\n"));
  CHECK_THAT(written({{folder.path("a.cu"), 9, 1}, "c", "m"}), EndsWith(":9:1: warning: m [c]\n"));
  CHECK(written({{"/gone.cu", 3, 1}, "c", "m"}) == "/gone.cu:3:1: warning: m [c]\n");
  CHECK(written({.check = "c", .message = "m", .severity = Severity::Error}) ==
        "cutidy: error: m [c]\n");
}

TEST_CASE("the user's text cannot drive the terminal or flood it") {
  const test::ScratchFolder folder;
  folder.write("a\n.cu", "\033[2J" + std::string(100000, 'x') + "\n");
  const Finding finding{{folder.path("a\n.cu"), 1, 1}, "c", "'\033]0;\u202E\u202C'"};
  const std::string text = written(finding);
  CHECK_THAT(text, !ContainsSubstring("\033") && !ContainsSubstring("\u202C") &&
                       !ContainsSubstring("a\n.cu"));
  CHECK(text.size() < 500);
  CHECK_THAT(written(finding, true), ContainsSubstring("\033[1;35mwarning: \033[0m"));
}

} // namespace cutidy::report
