#include "frontend/commands/command.h"
#include "frontend/commands/database.h"
#include "test/support/scratch_folder.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace cutidy::frontend {
namespace {

using Catch::Matchers::ContainsSubstring;
using Words = std::vector<std::string>;

Command translated(llvm::StringRef line, const std::string &directory = "/project") {
  Command command;
  REQUIRE(llvm::toString(translate({directory, splitWords(line)}, command)).empty());
  return command;
}

} // namespace

TEST_CASE("a flag's value may be joined, follow '=', be the next word or be a list") {
  const Flags flags =
      translated("nvcc -Ia -I b -I=c --include-path d,/e -isystem=s -isystem t -DX -D Y=1 -UZ "
                 "--define-macro=P=1,Q --std c++20")
          .flags;
  CHECK(flags.userFolders == Words{"/project/a", "/project/b", "/project/c", "/project/d", "/e"});
  CHECK(flags.systemFolders == Words{"/project/s", "/project/t"});
  CHECK(flags.macros == Words{"-DX", "-DY=1", "-UZ", "-DP=1", "-DQ"});
  CHECK(flags.standard == "c++20");
}

TEST_CASE("a comma inside a macro's value does not split it") {
  CHECK(translated(R"(-DSIZES=1,2 '-DPAIR=f(a,b)' '-DTEXT="a,b"' '-DLIST=a\,b')").flags.macros ==
        Words{"-DSIZES=1,2", "-DPAIR=f(a,b)", R"(-DTEXT="a,b")", "-DLIST=a,b"});
  CHECK(translated("g++ -DLIST=a,b").flags.macros == Words{"-DLIST=a,b"});
}

TEST_CASE("flags for other tools are dropped with their values") {
  const Flags flags = translated("ccache nvcc -gencode arch=compute_80,code=sm_80 -Xptxas -DNO "
                                 "-Xlinker -Inot -o -Iout -ccbin g++ -Xclang -include-pch -Xclang "
                                 "a.pch -Xclang -include -Xclang all.h -c a.cu")
                          .flags;
  CHECK(flags.macros.empty());
  CHECK(flags.userFolders.empty());
  CHECK(flags.forcedIncludes == Words{"all.h"});
}

TEST_CASE("the host compiler's defines and includes are kept") {
  const Flags flags = translated("-Xcompiler '-fPIC,-DA -Iinc' -Xcompiler=-fopenmp").flags;
  CHECK(flags.macros == Words{"-DA", "-D_OPENMP=201511"});
  CHECK(flags.userFolders == Words{"/project/inc"});
}

TEST_CASE("nvcc's language and stream options are translated") {
  const Command command = translated("nvcc -x cu --default-stream per-thread a.cpp");
  CHECK(command.language == Language::Cuda);
  CHECK(command.flags.macros == Words{"-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"});
  CHECK_FALSE(translated("nvcc a.cpp").language);
}

TEST_CASE("a file of options is read from the entry's directory, in place") {
  const test::ScratchFolder folder;
  folder.write("flags.rsp", "-I\"with space\"\n-DB\n");
  const std::string option = GENERATE("--options-file flags.rsp", "@flags.rsp");
  const Flags flags = translated("-DA " + option + " -DC", folder.path()).flags;
  CHECK(flags.userFolders == Words{folder.path("with space")});
  CHECK(flags.macros == Words{"-DA", "-DB", "-DC"});
}

TEST_CASE("a file of options that is missing or names itself is an error") {
  const test::ScratchFolder folder;
  folder.write("loop.rsp", "@loop.rsp");
  const std::string name = GENERATE("loop.rsp", "absent.rsp");
  Command command;
  CHECK_THAT(llvm::toString(translate({folder.path(), {"@" + name}}, command)),
             ContainsSubstring(name));
}

TEST_CASE("a database entry is found behind 'cd' and '&&'") {
  const test::ScratchFolder folder;
  folder.write("compile_commands.json", R"([
    {"directory": ".", "file": "sub/a.cu", "command": "cd sub && /kit/bin/nvcc -DA a.cu && ls -Dx"},
    {"directory": ".", "file": "sub/a.cu", "arguments": ["nvcc", "-DSECOND", "sub/a.cu"]},
    {"directory": ".", "file": "other/b.cu", "arguments": ["nvcc", "-DB", "other/b.cu"]}])");
  const Database database = llvm::cantFail(Database::load(folder.path()));
  const CommandLine &entry = database.entries().at(folder.path("sub/a.cu"));
  CHECK(entry.words == Words{"/kit/bin/nvcc", "-DA", "a.cu"});
  CHECK(entry.directory == folder.path("sub"));
  CHECK(database.nvccPath() == "/kit/bin/nvcc");
  CHECK(database.nearestEntry(folder.path("sub/unlisted.cu")) == &entry);
}

} // namespace cutidy::frontend
