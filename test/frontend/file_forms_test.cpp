#include "support/source_text.h"
#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <llvm/ADT/StringExtras.h>

#include <functional>
#include <map>

namespace cutidy::test {
namespace {

std::string replaced(llvm::StringRef text, llvm::StringRef from, llvm::StringRef to) {
  return llvm::join(llvm::to_vector(llvm::split(text, from)), to);
}

std::string widened(const std::string &ascii, bool bigEndian) {
  std::string bytes;
  for (const char character : ascii)
    bytes += bigEndian ? std::string{'\0', character} : std::string{character, '\0'};
  return bytes;
}

using Text = const std::string &;
const std::map<std::string, std::function<std::string(Text)>> forms = {
    {"CRLF", [](Text text) { return replaced(text, "\n", "\r\n"); }},
    {"CR", [](Text text) { return replaced(text, "\n", "\r"); }},
    {"BOM", [](Text text) { return "\xEF\xBB\xBF" + text; }},
    {"Latin-1", [](Text text) { return replaced(text, "results", "r\xE9sultats"); }},
    // The last character's second byte is a backslash, which would join the next line to the
    // comment.
    {"GBK", [](Text text) { return replaced(text, "results back.", "\xBD\xE1\xB9\xFB\xD5\\"); }},
    {"no-break spaces", [](Text text) { return replaced(text, " ", "\u00A0"); }},
    {"Latin-1 no-break spaces", [](Text text) { return replaced(text, " ", "\xA0"); }},
    {"UTF-16LE", [](Text text) { return "\xFF\xFE" + widened(text, false); }},
    {"UTF-16BE", [](Text text) { return "\xFE\xFF" + widened(text, true); }},
};

} // namespace

TEST_CASE("a file's encoding changes neither its findings nor, after a fix, itself") {
  for (const auto &[name, form] : forms) {
    const ScratchFolder folder;
    const std::string path = "my r\u00E9sum\u00E9 100%/a b.cpp";
    const std::string includes = "#include <cuda_runtime.h>\n#include <stdlib.h>\n";
    folder.write(path, form(includes + copiesToPointer()));
    const Outcome outcome = runCutidy(folder, {"--strict", "--fix"});
    INFO(name << '\n' << outcome);
    CHECK(findingsIn(outcome.out) == Lines{path + ":6 cuda-address-of-pointer"});
    CHECK(outcome.status == 0);
    CHECK(folder.read(path) == form(includes + copiesToPointer("")));
  }
}

TEST_CASE("no-break spaces in a database and in settings part words as spaces do") {
  const ScratchFolder folder;
  folder.write("in\u00A0c/on.h", "static_assert(sizeof TEXT == 5);\n");
  folder.write("a.cu", "#include <on.h>\n#if A && B && C\n" + readsDeviceMemory() + "#endif\n");
  folder.write("compile_commands.json", replaced(R"([ {"directory": ".", "file": "a.cu",
                   "command": "nvcc -DA -Iin c  -D B -DTEXT='\"a b\"' -c a.cu"} ])",
                                                 " ", "\u00A0"));
  folder.write(".cutidy", replaced("ExtraArgs:\n  - -DC\n", " ", "\u00A0"));
  const Outcome outcome = runCutidy(folder, {"--strict"});
  INFO(outcome);
  CHECK(outcome.status == 1);
  CHECK(findingsIn(outcome.out) == Lines{"a.cu:6 cuda-host-deref"});
}

TEST_CASE("an extension may be in capitals") {
  const ScratchFolder folder;
  folder.write("A.CU", readsDeviceMemory());
  CHECK(findingsIn(runCutidy(folder, {}).out) == Lines{"A.CU:4 cuda-host-deref"});
}

TEST_CASE("decoding and encoding give back the same bytes") {
  using namespace std::string_literals;
  const std::string bytes = GENERATE(""s, "a"s, "\xFF\xFE\x3D\xD8\x00\xDE"s, "\xFF\xFEodd"s,
                                     "\xFF\xFE\x3D\xD8"s, "\xEF\xBB\xBF"s, "\x00\x00\x01"s);
  CHECK(support::encodeSource(support::decodeSource(bytes)) == bytes);
}

} // namespace cutidy::test
