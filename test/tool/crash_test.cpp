#include "driver/crashes.h"
#include "test/support/process.h"
#include "tool/base/memory.h"
#include "tool/base/workers.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <csignal>
#include <cstdio>

namespace cutidy::tool {

TEST_CASE("a crash in the analysis names the function, and gives status 2") {
  const test::ScratchFolder folder;
  ir::Function entry;
  entry.name = ir::Name("Grid::upload");
  entry.span = {.file = ir::Name("/project/grid.cu"), .line = 7};
  const auto work = [&](std::size_t crashes) {
    std::ignore = std::freopen((folder.path() + "/errors").c_str(), "a", stderr);
    failWhenMemoryRunsOut();
    driver::nameOnCrash(entry, [&] { std::ignore = crashes != 0 && std::raise(SIGSEGV) != 0; });
    return std::string("finished");
  };
  std::vector<std::string> results(2);
  runInWorkers(results.size(), {.jobs = 1}, work,
               [&](std::size_t task, llvm::Expected<std::string> result) {
                 results[task] = result ? *result : llvm::toString(result.takeError());
               });
  CHECK(results[0] == "finished");
  CHECK(results[1] == "stopped with status 2");
  CHECK_THAT(folder.read("errors"),
             Catch::Matchers::StartsWith(
                 "cutidy: error: the analysis crashed in 'Grid::upload' (/project/grid.cu:7)"));
}

} // namespace cutidy::tool
