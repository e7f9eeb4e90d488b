#include "report/nolint.h"
#include "test/support/scratch_folder.h"

#include <catch2/catch_test_macros.hpp>

namespace cutidy::report {
namespace {

using Numbers = std::vector<unsigned>;

/// The lines on which `cuda-pitch` is silenced. `@` stands for the keyword, which clang-tidy
/// would act on here.
Numbers silencedIn(std::string text, std::size_t unmatched = 0) {
  while (text.find('@') != std::string::npos)
    text.replace(text.find('@'), 1, std::string("// NO") + "LINT");
  const test::ScratchFolder folder;
  folder.write("a.cu", text);
  NoLintComments comments;
  Numbers lines;
  for (unsigned line = 1; line < 9; ++line)
    if (comments.silence({{folder.path("a.cu"), line, 1}, "cuda-pitch"}))
      lines.push_back(line);
  CHECK(comments.unmatched().size() == unmatched);
  return lines;
}

} // namespace

TEST_CASE("a comment silences its line or the next") {
  CHECK(silencedIn("a;\nb; @\nc; @: a reason\n") == Numbers{2, 3});
  CHECK(silencedIn("@NEXTLINE\r\nb;\r\nc;\r\n") == Numbers{2});
  CHECK(silencedIn("a; @ED\n").empty());
}

TEST_CASE("a comment with names silences only those checks") {
  CHECK(silencedIn("@(cuda-pitch)\n@(bugprone-x, cuda-*)\n@(cuda-leak)\n@()\n@(*,-cuda-pitch)\n") ==
        Numbers{1, 2});
  CHECK(silencedIn("@NEXTLINE(cuda-leak)\n@NEXTLINE(cuda-pitch)\nc;\n") == Numbers{3});
}

TEST_CASE("blocks silence what is between their ends, and nest") {
  CHECK(silencedIn("a;\n@BEGIN\nc;\n@END\ne;\n") == Numbers{2, 3, 4});
  CHECK(silencedIn("@BEGIN(cuda-leak)\n@BEGIN(cuda-pitch)\n@END(cuda-pitch)\n@END(cuda-leak)\n") ==
        Numbers{2, 3});
}

TEST_CASE("half a block silences nothing, and is pointed out") {
  CHECK(silencedIn("@BEGIN\nb;\n", 1).empty());
  CHECK(silencedIn("@BEGIN(cuda-pitch)\nb;\n@END\n", 2).empty());
}

} // namespace cutidy::report
