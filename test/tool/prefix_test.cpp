#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>
#include <filesystem>
#include <llvm/Support/FormatVariadic.h>

namespace cutidy::test {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::ContainsSubstring;

/// Makes a header large enough to be worth precompiling.
const std::string bulk = "/*" + std::string(300'000, ' ') + "*/\n";
const std::string allocator =
    "template <class T> T *acquire(int n) {\n"
    "  T *data;\n"
    "  cudaMalloc(&data, n * sizeof(T));\n"
    "  return data;\n"
    "}\n"
    "namespace inner { inline int peek() { return *acquire<int>(1); } }\n";

std::ptrdiff_t countLinks(const ScratchFolder &folder) {
  return std::ranges::count(fs::directory_iterator(folder.path(".cache")), ".pch",
                            [](const fs::path &path) { return path.extension(); });
}

void writeUsers(const ScratchFolder &folder, const std::string &opening) {
  for (const char *name : {"a", "b", "c"})
    folder.write(
        std::string(name) + ".cu",
        llvm::formatv("{0}float {1}() {{ return acquire<float>(4)[0]; }\n", opening, name).str());
}

/// Lints with prefixes and without, and expects the same.
Outcome lintBothWays(const ScratchFolder &folder) {
  const Outcome shared = runCutidy(folder, {"--strict", "--cache-dir=.cache"});
  const Outcome plain = runCutidy(folder, {"--strict", "--no-cache"});
  INFO(shared << plain);
  CHECK(shared.out == plain.out);
  CHECK(shared.status == plain.status);
  return shared;
}

} // namespace

TEST_CASE("a precompiled header of the project's gives the findings that its text does") {
  const auto [before, after] = GENERATE(table<std::string, std::string>(
      {{"#pragma once\n", ""}, {"#ifndef GUARD\n#define GUARD\n", "#endif\n"}, {"", ""}}));
  const ScratchFolder folder;
  folder.write("common.cuh", before + "#include <stdio.h>\n" + allocator + bulk + after);
  folder.write("outer.cuh", "#include \"common.cuh\"\nstruct Outer {};\n");
  writeUsers(folder, "#include \"outer.cuh\"\n");

  const Outcome outcome = lintBothWays(folder);
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, ContainsSubstring("c.cu:2:"));
  CHECK_THAT(outcome.out, ContainsSubstring("inline int peek()"));
  CHECK(countLinks(folder) == 2);

  // As after a fresh checkout.
  fs::last_write_time(folder.path("common.cuh"),
                      fs::file_time_type::clock::now() - std::chrono::hours(1));
  folder.write("a.cu", "#include \"outer.cuh\"\n");
  CHECK(lintBothWays(folder).status == 1);
  CHECK(countLinks(folder) == 2);
}

TEST_CASE("a prefix is built anew when a header in it changes") {
  const ScratchFolder folder;
  folder.write("common.cuh", "#pragma once\n" + allocator + bulk);
  writeUsers(folder, "#include \"common.cuh\"\n");
  CHECK(lintBothWays(folder).status == 1);
  folder.write("common.cuh", "#pragma once\ntemplate <class T> T *acquire(int n);\n" + bulk);
  CHECK(lintBothWays(folder).status == 0);
}

TEST_CASE("a header is not read ahead of what it depends on") {
  const ScratchFolder folder;
  folder.write("common.cuh", "#pragma once\n#ifdef WANTED\n" + allocator + "#endif\n" + bulk);
  SECTION("a macro") {
    writeUsers(folder, "#define WANTED\n#include \"common.cuh\"\n");
  }
  SECTION("the guard of a header that it includes in turn") {
    folder.write("outer.cuh", "#ifndef WANTED\n#define WANTED\n#include \"middle.cuh\"\n#endif\n");
    folder.write("middle.cuh", "#pragma once\n#include \"outer.cuh\"\n#include \"common.cuh\"\n");
    writeUsers(folder, "#include \"outer.cuh\"\n");
  }
  SECTION("the guard of the header that includes it") {
    folder.write("outer.cuh", "#ifndef WANTED\n#define WANTED\n#include \"common.cuh\"\n#endif\n");
    writeUsers(folder, "#include \"outer.cuh\"\n");
  }
  CHECK(lintBothWays(folder).status == 1);
}

TEST_CASE("a shared header with an error is reported for each file, as without prefixes") {
  const ScratchFolder folder;
  folder.write("common.cuh", "#pragma once\nUnknown thing;\n" + allocator + bulk);
  writeUsers(folder, "#include \"common.cuh\"\n");
  CHECK_THAT(lintBothWays(folder).err, ContainsSubstring("3 files analysed only in part"));
}

TEST_CASE("a library is not read ahead of a header that asks whether it has been") {
  const ScratchFolder folder;
  folder.write("a.cpp", "#ifdef CUDART_VERSION\n#error too early\n#endif\n"
                        "#include <cuda_runtime.h>\n" +
                            correctProgram);
  CHECK(lintBothWays(folder).status == 0);
}

} // namespace cutidy::test
