#include "test/packaging/installation.h"
#include "test/support/marked_source.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/SHA256.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace cutidy::test {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::ContainsSubstring;
using Names = std::set<std::string>;

std::string makeWheel(const ScratchFolder &folder) {
  const std::string settings = CUTIDY_BUILD_DIR "/CPackConfig.cmake";
  outputOf({"cpack", "--config", settings, "-G", "External", "-B", "."}, folder.path());
  Lines wheels;
  for (const fs::directory_entry &entry : fs::directory_iterator(folder.path()))
    if (entry.path().extension() == ".whl")
      wheels.push_back(entry.path());
  REQUIRE(wheels.size() == 1);
  return wheels.front();
}

Names filesIn(const std::string &folder) {
  Names names;
  for (const fs::directory_entry &entry : fs::recursive_directory_iterator(folder))
    if (!entry.is_directory())
      names.insert(entry.path().lexically_relative(folder));
  return names;
}

std::string lineOfRecord(const std::string &name, const std::string &bytes) {
  std::string digest = llvm::encodeBase64(llvm::SHA256::hash(llvm::arrayRefFromStringRef(bytes)));
  std::ranges::replace(digest, '+', '-');
  std::ranges::replace(digest, '/', '_');
  std::erase(digest, '=');
  return name + ",sha256=" + digest + "," + std::to_string(bytes.size());
}

/// pip checks neither the hashes nor the tag inside, but other installers do.
void checkRecords(const std::string &wheel) {
  const ScratchFolder unpacked;
  outputOf({"python3", "-m", "zipfile", "-e", wheel, "."}, unpacked.path());
  const std::string name = fs::path(wheel).stem();
  const auto [stem, platform] = llvm::StringRef(name).split("-py3-none-");
  const std::string info = stem.str() + ".dist-info/";
  CHECK_THAT(unpacked.read(info + "WHEEL"),
             ContainsSubstring("\nTag: py3-none-" + platform.str() + "\n"));
  CHECK_THAT(unpacked.read(info + "METADATA"),
             ContainsSubstring("\nName: cutidy\nVersion: " + stem.split('-').second.str() + "\n"));

  Names expected;
  for (const std::string &file : filesIn(unpacked.path())) {
    CHECK((file.starts_with(info) || file.starts_with(stem.str() + ".data/")));
    expected.insert(file == info + "RECORD" ? file + ",,"
                                            : lineOfRecord(file, unpacked.read(file)));
  }
  const std::string record = unpacked.read(info + "RECORD");
  Names recorded;
  for (const llvm::StringRef line : llvm::split(llvm::StringRef(record).trim(), '\n'))
    recorded.insert(line.str());
  CHECK(recorded == expected);
}

void checkUnderPip(const std::string &wheel) {
  const ScratchFolder folder;
  const std::string environment = folder.path("an environment");
  outputOf({"python3", "-m", "venv", environment}, folder.path());
  const auto pip = [&](Lines arguments) {
    arguments.insert(arguments.begin(), {environment + "/bin/python", "-B", "-m", "pip",
                                         "--isolated", "--disable-pip-version-check"});
    outputOf(arguments, folder.path());
  };
  const Names before = filesIn(environment);
  pip({"install", "--no-index", wheel});

  const Names after = filesIn(environment);
  CHECK(std::ranges::includes(after, filesIn(Installation().path())));
  folder.write("a.cu", "#include <cublas_v2.h>\n" + readsDeviceMemory());
  const std::string program = environment + "/bin/cutidy";
  const Outcome outcome =
      runProgram({program, "--no-cache", "--strict", "--cuda-path=none", "a.cu"}, folder.path());
  INFO(outcome);
  CHECK(outcome.status == 1);
  CHECK(findingsIn(outcome.out) == Lines{"a.cu:5 cuda-host-deref"});
  if (after.contains("lib/cutidy/libcutidy_host.so"))
    CHECK_THAT(runProgram({program, "doctor"}, folder.path()).out,
               ContainsSubstring("run --device=host   works"));

  pip({"uninstall", "--yes", "cutidy"});
  CHECK(filesIn(environment) == before);
  CHECK_FALSE(fs::exists(environment + "/lib/cutidy"));
}

/// With the settings that the manual gives, and no other cutidy.
void checkUnderPreCommit(const std::string &wheel) {
  const std::string manual = readSourceFile("docs/ci.md");
  const std::string opening = "repos:\n  - repo: local\n";
  const auto [before, after] =
      llvm::StringRef(manual).split(opening).second.split("```").first.split("WHEEL_URL");
  const ScratchFolder project;
  const ScratchFolder home;
  project.write(".pre-commit-config.yaml", (opening + before + "file://" + wheel + after).str());
  project.write("-a.cu", readsDeviceMemory());
  commitAll(project);
  const Outcome outcome =
      runProgram({"pre-commit", "run", "--all-files"}, project.path(),
                 {"PRE_COMMIT_HOME=" + home.path(), "XDG_CACHE_HOME=" + home.path(),
                  "XDG_DATA_HOME=" + home.path(),
                  // pre-commit also builds an empty package, which must do without an index. pip
                  // reads 0 as "no isolation".
                  "PIP_NO_INDEX=1", "PIP_NO_BUILD_ISOLATION=0", "VIRTUALENV_SETUPTOOLS=bundle"});
  INFO(outcome);
  CHECK(outcome.status == 1);
  CHECK(findingsIn(outcome.out) == Lines{"-a.cu:4 cuda-host-deref"});
}

} // namespace

// One case, because making the wheel takes a while.
TEST_CASE("the wheel is well formed, and works under pip and pre-commit", "[packaging]") {
  needProgram("python3");
  const ScratchFolder folder;
  const std::string wheel = makeWheel(folder);
  checkRecords(wheel);
  checkUnderPip(wheel);
  needProgram("pre-commit");
  checkUnderPreCommit(wheel);
}

} // namespace cutidy::test
