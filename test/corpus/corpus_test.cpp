// Whole programs with one defect each, which -DFIXED takes out, and tricky correct ones.

#include "test/support/marked_source.h"
#include "test/support/process.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <filesystem>

namespace cutidy::test {
namespace {

namespace fs = std::filesystem;

/// Relative to the source tree, in order.
std::vector<fs::path> entriesOf(const fs::path &folder) {
  std::vector<fs::path> entries;
  for (const fs::directory_entry &entry : fs::directory_iterator(CUTIDY_SOURCE_DIR / folder))
    entries.push_back(folder / entry.path().filename());
  llvm::sort(entries);
  return entries;
}

/// Copies a program into the folder, and returns the findings that its marks accept.
std::vector<std::string> layOut(const fs::path &program, const ScratchFolder &folder) {
  std::vector<std::string> accepted;
  for (const fs::path &file : program.has_extension() ? std::vector{program} : entriesOf(program)) {
    const std::string name = file.filename();
    const std::string source = readSourceFile(file);
    folder.write(name, source);
    int number = 0;
    for (const llvm::StringRef line : llvm::split(source, '\n')) {
      ++number;
      for (const llvm::StringRef check : llvm::split(line.split("// expect: ").second, '|'))
        if (!check.empty())
          accepted.push_back(name + ":" + std::to_string(number) + " " + check.str());
    }
  }
  return accepted;
}

/// A missing header or a parse error fails the test, since it could be why a program is quiet.
Outcome lint(const ScratchFolder &folder, const std::string &definition) {
  return runCutidy(folder, {"--strict", ".", "--", "-I", CUTIDY_NPP_HEADERS, definition});
}

} // namespace

TEST_CASE("the corpus's defects are found, and its correct programs raise no alarm") {
  const std::string kind = GENERATE("defects", "multi-file", "correct", "missed");
  for (const fs::path &program : entriesOf("test/corpus/data/" + kind)) {
    INFO(program);
    const ScratchFolder folder;
    const std::vector<std::string> accepted = layOut(program, folder);
    const Outcome fixed = lint(folder, "-DFIXED");
    INFO(fixed);
    CHECK(fixed.status == 0);
    if (kind == "correct")
      continue;
    const Outcome defective = lint(folder, "-UFIXED");
    INFO(defective);

    const std::vector<std::string> findings = findingsIn(defective.out);
    for (const std::string &finding : findings) {
      INFO(finding);
      CHECK(llvm::is_contained(accepted, finding));
    }
    // One that starts to be found belongs with the others.
    CHECK(defective.status == (kind == "missed" ? 0 : 1));
  }
}

} // namespace cutidy::test
