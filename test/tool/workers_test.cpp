#include "tool/base/workers.h"

#include <catch2/catch_test_macros.hpp>

#include <atomic>
#include <cstdlib>
#include <vector>

namespace cutidy::tool {

TEST_CASE("a worker that crashes or spins fails alone") {
  const std::string large(1 << 20, 'x');
  const auto work = [&](std::size_t task) {
    if (task == 1)
      std::abort();
    for (std::atomic<std::size_t> spinning = task; spinning == 2;) {
    }
    return task == 0 ? large : "small";
  };
  std::vector<std::string> results(4);
  runInWorkers(results.size(), {.jobs = 2, .seconds = 1}, work,
               [&](std::size_t task, llvm::Expected<std::string> result) {
                 results[task] = result ? *result : llvm::toString(result.takeError());
               });
  CHECK(results[0].size() == large.size());
  CHECK(results[1] == "crashed (Aborted)");
  CHECK(results[2] == "did not finish in 1 s");
  CHECK(results[3] == "small");
}

} // namespace cutidy::tool
