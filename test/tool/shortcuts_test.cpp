#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// Has a fault for each shortcut to lose: in a shared header, in a constructor that only the
/// standard library runs, and in a file that never names CUDA.
void writeTree(const ScratchFolder &folder) {
  folder.write("owner.cuh", "#pragma once\n#include <memory>\n#include <vector>\n"
                            "template <class T> struct Owner {\n"
                            "  Owner() { cudaMalloc(&data, 64); }\n"
                            "  ~Owner() { cudaFree(data); }\n"
                            "  T *data;\n"
                            "};\n"
                            "inline int peek() { return *Owner<int>().data; }\n/*" +
                                std::string(300'000, ' ') + "*/\n");
  for (const std::string name : {"a", "b", "c"})
    folder.write(name + ".cu", "#include \"owner.cuh\"\nfloat " + name +
                                   "() { return std::make_unique<Owner<float>>()->data[0]; }\n");
  folder.write("storage.h", storageHeader);
  folder.write("storage.cu", storageSource);
  folder.write("user.cpp", storageUser);
  folder.write("unrelated.cpp", "int twice(int n) { return 2 * n; }\n");
}

} // namespace

TEST_CASE("findings are the same with each shortcut off") {
  const ScratchFolder folder;
  writeTree(folder);
  const Outcome usual = runCutidy(folder, {"--cache-dir=.cache"});
  CHECK(findingsIn(usual.out).size() == 5);
  CHECK_THAT(usual.err, ContainsSubstring("in 5 files"));
  for (const std::string name : {"prefixes", "skipping", "selection"}) {
    const Outcome slow = runCutidy(folder, {"--cache-dir=." + name, "--no-shortcuts=" + name});
    INFO(name << slow);
    CHECK(slow.out == usual.out);
    CHECK_THAT(slow.err, ContainsSubstring(name == "selection" ? "in 6 files" : "in 5 files"));
  }
  CHECK(runCutidy(folder, {"--no-shortcuts=corners"}).status == 2);
}

TEST_CASE("stored findings serve only the same program with the same settings") {
  const ScratchFolder folder;
  folder.write("storage.h", storageHeader);
  folder.write("storage.cu", storageSource);
  folder.write("user.cpp", storageUser);
  const auto lint = [&](Lines options = {}) {
    options.insert(options.end(), {"--stats", "--cache-dir=.cache"});
    return runCutidy(folder, options);
  };
  const Outcome first = lint();
  CHECK(first.status == 1);
  CHECK_THAT(first.err, !ContainsSubstring("analysing (from the cache)"));
  const Outcome again = lint();
  CHECK(again.out == first.out);
  CHECK_THAT(again.err, ContainsSubstring("analysing (from the cache)"));

  CHECK(lint({"--checks=-cuda-host-deref"}).status == 0);
  CHECK(
      lint({"--config={Contracts: ['acquire(n): allocate(result, managed, bytes=4*n)']}"}).status ==
      0);
  folder.write("storage.cu",
               "float *acquire(int) { float *p; cudaMallocHost(&p, 4); return p; }\n");
  const Outcome edited = lint();
  CHECK(edited.status == 0);
  CHECK_THAT(edited.err, ContainsSubstring("1 parsed, 1 from the cache"));
}

TEST_CASE("the statistics tell what was known of the calls") {
  const ScratchFolder folder;
  folder.write("a.cu", "void known(int n) {\n"
                       "  float *data;\n"
                       "  cudaMalloc(&data, n * sizeof(float));\n"
                       "  cudaMemset(data, 0, n * sizeof(float));\n"
                       "  cudaFree(data);\n"
                       "}\n"
                       "void unknown(float *data) { cudaMemset(data, 0, 4); cudaSetDevice(0); }\n");
  folder.write("b.cu", "#include <absent.h>\n");
  const Outcome outcome = runCutidy(folder, {"--stats", "--quiet", "--no-cache"});
  CHECK(outcome.out.empty());
  for (const char *line :
       {"2 seen, 2 parsed, 0 from the cache", "1 of 2 (50%) analysed in full",
        "5 written, 4 reached", "pointers known  3 of 4 (75%)", "sizes known     2 of 3 (66%)",
        "2 analysed, 0 over budget", "s parsing"})
    CHECK_THAT(outcome.err, ContainsSubstring(line));
}

} // namespace cutidy::test
