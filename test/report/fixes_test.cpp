#include "report/fixes.h"
#include "support/files.h"
#include "test/support/scratch_folder.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <filesystem>

namespace cutidy::report {
namespace {

namespace fs = std::filesystem;

std::string applied(const std::vector<Finding> &findings, llvm::StringRef parsedBytes) {
  return llvm::toString(
      FixPlan(findings).apply([&](llvm::StringRef) { return support::digest(parsedBytes); }));
}

} // namespace

TEST_CASE("a repeated edit is made once, and a fix that conflicts is left out whole") {
  const test::ScratchFolder folder;
  folder.write("a.cu", "0123456789");
  const std::string file = folder.path("a.cu");
  const std::vector<Finding> findings = {
      {.fix = {{file, 1, 0, "&"}}},
      {.fix = {{file, 1, 0, "&"}, {file, 3, 3, "x"}}},
      {.fix = {{file, 9, 1, "lost"}, {file, 5, 2, "overlaps"}}},
      {.fix = {{file, 1, 0, "*"}}},
      {.fix = {{file, 6, 1, "y"}}},
  };
  CHECK(applied(findings, "0123456789").empty());
  CHECK(folder.read("a.cu") == "0&12xy789");
  CHECK_FALSE(FixPlan(findings).includes(findings[2]));
}

TEST_CASE("no file is fixed if one has changed since it was parsed") {
  const test::ScratchFolder folder;
  folder.write("a.cu", "parsed");
  folder.write("b.cu", "edited");
  CHECK_THAT(applied({{.fix = {{folder.path("a.cu"), 0, 1, ""}}},
                      {.fix = {{folder.path("b.cu"), 0, 1, ""}}}},
                     "parsed"),
             Catch::Matchers::ContainsSubstring("b.cu': it changed"));
  CHECK(folder.read("a.cu") == "parsed");
  CHECK(folder.read("b.cu") == "edited");
}

TEST_CASE("a fix keeps permissions, links and line ends") {
  const test::ScratchFolder folder;
  folder.write("a.cu", "a\r\n");
  fs::permissions(folder.path("a.cu"), fs::perms::owner_all);
  fs::create_symlink("a.cu", folder.path("link.cu"));
  CHECK(applied({{.fix = {{folder.path("link.cu"), 1, 0, "\nb"}}}}, "a\r\n").empty());
  CHECK(folder.read("a.cu") == "a\r\nb\r\n");
  CHECK(fs::status(folder.path("a.cu")).permissions() == fs::perms::owner_all);
  CHECK(fs::is_symlink(folder.path("link.cu")));
}

} // namespace cutidy::report
