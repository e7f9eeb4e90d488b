// Results that were made earlier, or elsewhere, give the report that a fresh run would.

#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

void writeCheckout(const ScratchFolder &folder) {
  folder.write("storage/storage.h", storageHeader);
  folder.write("storage/storage.cu", storageSource);
  folder.write("storage/user.cpp", storageUser);
  folder.write("copy/a.cu", copiesToPointer());
  folder.write("read/a.cu", readsDeviceMemory());
  folder.write("right/a.cu", correctProgram);
}

} // namespace

TEST_CASE("a cached parse is not used after CPATH changes") {
  const ScratchFolder libraries;
  for (const std::string name : {"cudaMallocManaged", "cudaMalloc"})
    libraries.write(name + "/lib.h",
                    "inline float *make() { float *p; " + name + "(&p, 64); return p; }\n");
  const ScratchFolder folder;
  folder.write("a.cu", "#include <lib.h>\n"
                       "float f() { float *d = make(); float r = d[0]; cudaFree(d); return r; }\n");
  const auto lintWith = [&](const std::string &library) {
    return runCutidy(folder, {"--strict", "--cache-dir=.cache"},
                     {"CPATH=" + libraries.path(library)});
  };
  CHECK(lintWith("cudaMallocManaged").status == 0);
  CHECK(findingsIn(lintWith("cudaMalloc").out) == Lines{"a.cu:2 cuda-host-deref"});
  CHECK(lintWith("cudaMallocManaged").status == 0);
}

TEST_CASE("cached findings, notes and fixes move with their code") {
  const std::string above = "// Two lines\n// are inserted.\n";
  const ScratchFolder folder;
  folder.write("a.cu", readsDeviceMemory() + copiesToPointer());
  const Outcome cold = runCutidy(folder, {"--stats", "--cache-dir=.cache"});
  CHECK(findingsIn(cold.out) == Lines{"a.cu:4 cuda-host-deref", "a.cu:9 cuda-address-of-pointer"});
  CHECK_THAT(cold.err, !ContainsSubstring("analysing (from the cache)"));

  folder.write("a.cu", above + readsDeviceMemory() + above + copiesToPointer());
  const Outcome warm = runCutidy(folder, {"--stats", "--cache-dir=.cache"});
  CHECK_THAT(warm.err, ContainsSubstring("analysing (from the cache)"));
  CHECK(findingsIn(warm.out) == Lines{"a.cu:6 cuda-host-deref", "a.cu:13 cuda-address-of-pointer"});
  CHECK_THAT(warm.out, ContainsSubstring("a.cu:5:3: note: 'data' is allocated here"));
  CHECK(warm.out == runCutidy(folder, {"--no-cache"}).out);

  runCutidy(folder, {"--fix", "--cache-dir=.cache"});
  CHECK(folder.read("a.cu") == above + readsDeviceMemory() + above + copiesToPointer(""));
}

TEST_CASE("shards from checkouts at different paths merge to the whole run's report") {
  const ScratchFolder first;
  const ScratchFolder second;
  writeCheckout(first);
  writeCheckout(second);
  const ScratchFolder reports;
  runCutidy(first, {"--shard=1/2", "--format=json", "-o", reports.path("1.json")});
  runCutidy(second, {"--shard=2/2", "--format=json", "-o", reports.path("2.json")});
  const Outcome merged = runCutidy(reports, {"merge", "1.json", "2.json"});
  INFO(merged);
  CHECK(findingsIn(merged.out) == Lines{"copy/a.cu:4 cuda-address-of-pointer",
                                        "read/a.cu:4 cuda-host-deref",
                                        "storage/user.cpp:4 cuda-host-deref"});
  CHECK(merged.out == runCutidy(first, {}).out);
}

} // namespace cutidy::test
