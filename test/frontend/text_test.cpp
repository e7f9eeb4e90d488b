#include "frontend/project/macro_guess.h"
#include "frontend/text/link_names.h"
#include "frontend/text/respell.h"
#include "frontend/text/source_scan.h"

#include <catch2/catch_test_macros.hpp>

namespace cutidy::frontend {
namespace {

std::string respelled(std::string text) {
  respell(text);
  return text;
}

std::vector<std::string> guessedFor(llvm::StringRef first, llvm::StringRef second = "") {
  const SourceScan one = scanSource(first);
  const SourceScan two = scanSource(second);
  return guessMacros({&one, &two});
}

} // namespace

TEST_CASE("a spaced launch is joined without moving its arguments") {
  CHECK(respelled("k << <f(1), 2 >> >(p);") == "k <<< f(1), 2 >>> (p);");
  CHECK(respelled("k<int><<<n, 2 > > >(p);") == "k<int><<<n, 2 >>>  (p);");
}

TEST_CASE("chevrons that are no launch are left alone") {
  for (const std::string text : {"friend S &operator<< <A<B<T>> >(S &);", "s = \"<< <1, 1>> >(\";",
                                 "// k << <1, 1 >> >(p);\n"})
    CHECK(respelled(text) == text);
}

TEST_CASE("no-break spaces are blanked outside literals") {
  CHECK(respelled("int\u00A0x = '\u00A0';") == "int  x = '\u00A0';");
  CHECK(respelled("int\xA0x;") == "int x;");
  CHECK(respelled("int voil\u00E0;") == "int voil\u00E0;");
}

TEST_CASE("CUDA in comments and strings is not a use") {
  CHECK(
      scanSource("// cudaFree(p)\n/* k<<<1,1>>>() */ f(\"cudaFree(p)\", R\"x(\" cudaFree(p))x\");")
          .cudaCalls.empty());
  CHECK(scanSource("int n = 1'000; cudaFree(p);").callsModelledApi);
  CHECK(scanSource("#define FREE(p) \\\n  cudaFree(p)\n").callsModelledApi);
}

TEST_CASE("definitions are told from calls and declarations") {
  const LinkNames scan =
      findLinkNames("int declared(int);\n"
                    "Tile plain(int n) { return n ? called(n) : other(n); }\n"
                    "Box::Box(int n) : size(n), data(nullptr) {}\n"
                    "auto Box::get() const noexcept(true) -> int { return 0; }\n");
  for (const char *name : {"plain", "Box", "get"})
    CHECK(scan.functions.contains(name));
  for (const char *name : {"declared", "called", "other", "size"})
    CHECK_FALSE(scan.functions.contains(name));
}

TEST_CASE("an include is certain under an include guard, and under no other conditional") {
  const auto isCertain = [](llvm::StringRef text) {
    return scanSource(text).includes.at(0).tests.empty();
  };
  CHECK(isCertain("#if A\n#endif\nint x;\n#include <a>\n"));
  CHECK(isCertain("#ifndef G\n#define G\n#include <a>\n#endif\n"));
  CHECK_FALSE(isCertain("#ifndef G\n#define G\n#if A\n#include <a>\n#endif\n#endif\n"));
  CHECK_FALSE(isCertain("#ifndef G\n#define G\n#else\n#include <a>\n#endif\n"));
  CHECK_FALSE(isCertain("#ifndef OPTION\n#include <a>\n#endif\n"));
}

TEST_CASE("a macro that hides all of a file's CUDA is guessed") {
  using Macros = std::vector<std::string>;
  CHECK(guessedFor("#if defined(USE_GPU)\ncudaFree(p);\n#endif\n") == Macros{"USE_GPU"});
  CHECK(guessedFor("#ifdef FAST\n#include <cuda_runtime.h>\n#ifdef DNN\n#include <cudnn.h>\n"
                   "#endif\n#endif\n") == Macros{"FAST"});
}

TEST_CASE("macros for platforms, types and debugging are not guessed") {
  CHECK(guessedFor("#ifdef _WIN32\n#include <cuda_runtime.h>\n#endif\n").empty());
  CHECK(guessedFor("#ifdef __CUDACC__\ncudaFree(p);\n#endif\n").empty());
  CHECK(guessedFor("#ifdef GPU_DOUBLE\ncublasDgemm();\n#else\ncublasSgemm();\n#endif\n").empty());
  CHECK(guessedFor("#ifdef DEBUG\ncudaDeviceSynchronize();\n#endif\n").empty());
  CHECK(guessedFor("#if USE_GPU\ncudaFree(p);\n#endif\n", "#define USE_GPU 0\n").empty());
}

} // namespace cutidy::frontend
