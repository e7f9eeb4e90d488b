#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string reportOn(const std::string &source) {
  const ScratchFolder folder;
  folder.write("a.cu", source);
  const Outcome outcome = runCutidy(folder, {"--strict", "--cuda-path=none"});
  INFO(outcome);
  REQUIRE(outcome.status != 2);
  return outcome.out;
}

/// Frees a buffer twice if `condition` holds.
std::string freesTwiceIf(const std::string &condition, const std::string &before = "") {
  return "void run(int n, int m, const char *path) {\n"
         "  float *d;\n"
         "  cudaMalloc(&d, 64);\n  " +
         before + "\n  if (" + condition + ")\n    cudaFree(d);\n  cudaFree(d);\n}\n";
}

struct Twins {
  std::string possible;
  std::string values;
  std::string impossible;
  std::string before;
};

} // namespace

TEST_CASE("a fault behind a condition needs values that satisfy it, and a note gives them") {
  const Twins twins = GENERATE(values<Twins>({
      {"n % 2 == 1 && n % 4 == 3", "n is 3", "n % 2 == 0 && n % 4 == 3"},
      {"n > 10 && n * n < 200", "n is 11", "n > 10 && n * n < 100"},
      {"n < m && m < n + 2", "n is 1 and m is 2", "n < m && 2 * m < 2 * n + 2"},
      {"(n & 12) == 8", "n is 8", "(n & 12) == 6"},
      {"n / 64 == -2", "n is -128", "n / 64 == -2 && n % 64 > 0"},
      {"small == 200", "n is 200", "small == 300", "unsigned char small = n;"},
      {"n > 40000 && n * 50000 > m", "n is 40001", "n > 50000 && n * 50000 > m"},
  }));
  INFO(twins.possible);
  CHECK_THAT(reportOn(freesTwiceIf(twins.possible, twins.before)),
             ContainsSubstring("as when " + twins.values));
  CHECK(reportOn(freesTwiceIf(twins.impossible, twins.before)).empty());
}

TEST_CASE("a fault that only a degenerate input leads to is not reported") {
  const std::string sized = "free(malloc(n));";
  CHECK(reportOn(freesTwiceIf("n == 0", sized)).empty());
  CHECK_THAT(reportOn(freesTwiceIf("n == 5", sized)), ContainsSubstring("'n == 5' is true"));

  const std::string opened = "FILE *file = fopen(path, \"r\");";
  CHECK(reportOn("#include <stdio.h>\n" + freesTwiceIf("!file", opened)).empty());
  CHECK_THAT(reportOn("#include <stdio.h>\n" + freesTwiceIf("file", opened)),
             ContainsSubstring("cuda-double-free"));
}

TEST_CASE("what a library works out is not an input, but what it reads from text is") {
  const auto reportWith = [](const std::string &value) {
    return reportOn("#include <numeric>\n#include <string>\n" +
                    freesTwiceIf("k == 5", "int k = " + value + ";"));
  };
  CHECK(reportWith("std::accumulate(path, path + n, 0)").empty());
  CHECK(reportWith("pow(2.0, double(n))").empty());
  CHECK_THAT(reportWith("std::stoi(path)"), ContainsSubstring("cuda-double-free"));
}

TEST_CASE("what a library's object holds is not an input, but what a stream reads is") {
  CHECK(reportOn("#include <atomic>\n" + freesTwiceIf("--users == 0", "std::atomic<int> users(2);"))
            .empty());
  CHECK_THAT(reportOn("#include <iostream>\n" + freesTwiceIf("n == 7", "std::cin >> n;")),
             ContainsSubstring("cuda-double-free"));
}

TEST_CASE("a fault that needs an argument is reported only if some caller can give it") {
  const auto calledWith = [](const std::string &argument) {
    return freesTwiceIf("n > 256") + "int main(int argc, char **argv) { run(" + argument +
           ", 0, argv[0]); }\n";
  };
  CHECK(reportOn(calledWith("256")).empty());
  CHECK(findingsIn(reportOn(calledWith("257"))) == Lines{"a.cu:7 cuda-double-free"});
  CHECK(findingsIn(reportOn(calledWith("argc"))) == Lines{"a.cu:7 cuda-double-free"});
}

TEST_CASE("a fault in one iteration is not reported if an unknown value may skip that one") {
  const auto guardedBy = [](const std::string &condition) {
    return "bool isPaired(int slot);\n"
           "void spread() {\n"
           "  static float *table;\n"
           "  cudaMalloc(&table, 3 * sizeof(float));\n"
           "  for (int slot = 0; slot < 3; ++slot)\n"
           "    if (" +
           condition + ") cudaMemset(table + slot + 1, 0, sizeof(float));\n}\n";
  };
  CHECK(reportOn(guardedBy("isPaired(slot)")).empty());
  CHECK(findingsIn(reportOn(guardedBy("slot != 1"))) == Lines{"a.cu:6 cuda-buffer-overflow"});
}

TEST_CASE("a template may pick its call by a flag that matches its type") {
  const auto multiplying = [](const std::string &choice) {
    return "#include <cublas_v2.h>\n"
           "template <class T> void sum(cublasHandle_t h, const T *in, bool wide) {\n"
           "  void *d;\n"
           "  cudaMalloc(&d, 8 * sizeof(T));\n"
           "  cudaMemcpy(d, in, 8 * sizeof(T), cudaMemcpyHostToDevice);\n"
           "  double total;\n"
           "  " +
           choice +
           " cublasDasum(h, 4, (const double *)d, 1, &total);\n"
           "  cudaFree(d);\n"
           "}\n"
           "template void sum(cublasHandle_t, const float *, bool);\n"
           "template void sum(cublasHandle_t, const double *, bool);\n";
  };
  const ScratchFolder folder;
  folder.write("a.cu", multiplying("if (wide)"));
  CHECK(runCutidy(folder, {"--strict"}).status == 0);
  folder.write("a.cu", multiplying(""));
  CHECK(findingsIn(runCutidy(folder, {}).out) == Lines{"a.cu:7 cuda-type-mismatch"});
}

TEST_CASE("a formula uses the names that its line has") {
  CHECK_THAT(
      reportOn(R"(static int number(const char *text) { int parsed = atoi(text); return parsed; }
void upload(const char *host, char **argv) {
  size_t size = number(argv[1]);
  size *= 1 << 20;
  static char *d;
  cudaMalloc(&d, size);
  cudaMemcpy(d, host, 2 * size, cudaMemcpyHostToDevice);
})"),
      ContainsSubstring("copy writes 2*size bytes to 'd', which holds size bytes"));
}

} // namespace cutidy::test
