// The man page and the completions, in the real shells.

#include "test/packaging/installation.h"
#include "test/support/programs.h"
#include "tool/base/arguments.h"
#include "tool/verbs/verbs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cutidy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

const std::string generated = CUTIDY_BUILD_DIR "/help";

Lines optionsOf(const std::string &verb) {
  const std::string help = outputOf({CUTIDY_PROGRAM, verb, "--help"}, "/");
  Lines options;
  for (const llvm::StringRef line : llvm::split(help, '\n'))
    if (line.starts_with("  -"))
      options.push_back(line.ltrim().take_until([](char c) { return c == '=' || c == ' '; }).str());
  return options;
}

/// What the shell offers at the end of `line`, without descriptions or a closing '='.
Lines offers(const std::string &shell, const std::string &line, const ScratchFolder &folder) {
  needProgram(shell);
  const std::string output =
      outputOf({"env", "HOME=" + folder.path(), shell,
                CUTIDY_SOURCE_DIR "/test/packaging/data/complete." + shell, generated, line},
               folder.path());
  Lines words;
  for (const llvm::StringRef offer : llvm::split(output, '\n'))
    if (!offer.empty())
      words.push_back(offer.split('\t').first.rtrim("=/\r").str());
  return words;
}

} // namespace

TEST_CASE("each shell completes every verb, and every option of each", "[packaging]") {
  const std::string shell = GENERATE("bash", "zsh", "fish");
  const ScratchFolder folder;
  const Lines verbs = offers(shell, "cutidy ", folder);
  for (const tool::Verb &verb : tool::verbs()) {
    const std::string name = verb.name.str();
    INFO(shell << ' ' << name);
    CHECK(llvm::is_contained(verbs, name));
    Lines offered = offers(shell, "cutidy " + name + " -", folder);
    Lines options = optionsOf(name);
    options.emplace_back("--help");
    llvm::sort(options);
    llvm::sort(offered);
    CHECK(offered == options);
  }
}

TEST_CASE("each shell completes values", "[packaging]") {
  const std::string shell = GENERATE("bash", "zsh", "fish");
  const auto [line, ending] = GENERATE(table<std::string, std::string>({
      {"cutidy --format=sa", "sarif"},
      {"cutidy run --device h", "host"},
      {"cutidy --checks=cuda-leak,cuda-pi", "cuda-pitch"},
      {"cutidy explain cuda-dou", "cuda-double-free"},
      {"cutidy -p b", "build"},
      {"cutidy --strict bl", "blur.cu"},
  }));
  const ScratchFolder folder;
  folder.write("build/compile_commands.json", "[]");
  folder.write("blur.cu", "");
  const Lines offered = offers(shell, line, folder);
  INFO(shell << ": " << line << " gives " << llvm::join(offered, " "));
  REQUIRE(offered.size() == 1);
  CHECK(offered.front().ends_with(ending));
}

TEST_CASE("the man page has every verb and option, and formats without a warning", "[packaging]") {
  needProgram("groff");
  const Outcome page =
      runProgram({"groff", "-man", "-ww", "-Tascii", "-P-cbou", "cutidy.1"}, generated);
  CHECK(page.err.empty());
  for (const tool::Verb &verb : tool::verbs()) {
    const std::string section = llvm::StringRef(page.out)
                                    .split("\n   cutidy " + verb.name.str() + "\n")
                                    .second.split("\n   cutidy ")
                                    .first.str();
    CHECK_FALSE(section.empty());
    for (const std::string &option : optionsOf(verb.name.str()))
      CHECK_THAT(section, ContainsSubstring("\n       " + option));
  }
  CHECK_THAT(page.out, ContainsSubstring("cuda-use-after-free"));
}

} // namespace cutidy::test
