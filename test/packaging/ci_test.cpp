// The GitHub Action, the GitLab job and the pre-commit hooks. No service is at hand, so the first
// two have their steps read from their files and run the way that a runner does.

#include "test/packaging/installation.h"
#include "test/support/marked_source.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/YAMLParser.h>

#include <filesystem>

namespace cutidy::test {
namespace {

namespace fs = std::filesystem;
namespace yaml = llvm::yaml;
using Catch::Matchers::ContainsSubstring;
using Settings = std::map<std::string, std::string>;

/// A folder's name that any shell would run, were it not kept as text.
const std::string hostile = "-a b $(touch ran) `touch ran`;\"'";

void flatten(yaml::Node *node, const std::string &path, Settings &into) {
  llvm::SmallString<64> storage;
  if (auto *scalar = llvm::dyn_cast<yaml::ScalarNode>(node)) {
    into[path] = scalar->getValue(storage);
  } else if (auto *block = llvm::dyn_cast<yaml::BlockScalarNode>(node)) {
    into[path] = block->getValue();
  } else if (auto *mapping = llvm::dyn_cast<yaml::MappingNode>(node)) {
    for (yaml::KeyValueNode &entry : *mapping) {
      const std::string key =
          path + "/" + llvm::cast<yaml::ScalarNode>(entry.getKey())->getValue(storage).str();
      flatten(entry.getValue(), key, into);
    }
  } else if (auto *sequence = llvm::dyn_cast<yaml::SequenceNode>(node)) {
    int index = 0;
    for (yaml::Node &item : *sequence)
      flatten(&item, path + "/" + std::to_string(index++), into);
  }
}

/// Each text in one of the project's YAML files, by its path: "/runs/steps/0/run".
Settings readYaml(const std::string &file) {
  const std::string text = readSourceFile(file);
  llvm::SourceMgr sources;
  yaml::Stream stream(text, sources);
  Settings settings;
  flatten(stream.begin()->getRoot(), "", settings);
  REQUIRE_FALSE(stream.failed());
  return settings;
}

Settings below(const Settings &settings, const std::string &prefix) {
  Settings found;
  for (const auto &[path, text] : settings)
    if (path.starts_with(prefix))
      found[path.substr(prefix.size())] = text;
  return found;
}

/// Runs the action's steps until one fails, and gives the outcome of the last.
Outcome runAction(const ScratchFolder &workspace, const Settings &inputs,
                  bool cutidyOnPath = true) {
  const Settings action = readYaml("action.yml");
  const ScratchFolder runner;
  runner.write("path", "");
  Outcome outcome;
  for (int index = 0; outcome.status == 0; ++index) {
    const Settings step = below(action, "/runs/steps/" + std::to_string(index) + "/");
    if (step.empty())
      break;
    REQUIRE_THAT(step.at("run"), !ContainsSubstring("${{"));
    Lines environment =
        withCutidyOnPath({"GITHUB_ACTION_PATH=" CUTIDY_SOURCE_DIR, "RUNNER_TEMP=" + runner.path(),
                          "GITHUB_PATH=" + runner.path("path")});
    if (!cutidyOnPath)
      environment.push_back("PATH=" + llvm::StringRef(runner.read("path")).trim().str() +
                            ":/usr/bin:/bin");
    for (const auto &[variable, expression] : below(step, "env/")) {
      const std::string input =
          llvm::StringRef(expression).split("inputs.").second.split(' ').first.str();
      const Settings declared = below(action, "/inputs/" + input + "/");
      REQUIRE_FALSE(declared.empty());
      const std::string fallback = declared.contains("default") ? declared.at("default") : "";
      environment.push_back(variable + "=" +
                            (inputs.contains(input) ? inputs.at(input) : fallback));
    }
    outcome = runProgram({"bash", "-eo", "pipefail", "-c", step.at("run")}, workspace.path(),
                         environment);
  }
  return outcome;
}

Outcome runGitLabJob(const ScratchFolder &project, Lines environment) {
  // Without these the job would install them.
  needProgram("curl");
  needProgram("git");
  const Settings job = below(readYaml("integrations/gitlab/cutidy.yml"), "/cutidy/");
  std::string script;
  for (const char *part : {"before_script/", "script/"})
    for (const auto &[index, lines] : below(job, part))
      script += lines;
  environment.insert(environment.begin(),
                     {"CUTIDY_ARCHIVE=", "CUTIDY_SHA256=", "CUTIDY_ARGUMENTS="});
  return runProgram({"sh", "-ec", script}, project.path(), withCutidyOnPath(environment));
}

/// Laid out as the real one is, but quick to make. Returns its checksum.
std::string writeTarball(const ScratchFolder &folder) {
  fs::create_directories(folder.path("cutidy-0/bin"));
  fs::create_symlink(CUTIDY_PROGRAM, folder.path("cutidy-0/bin/cutidy"));
  outputOf({"tar", "-czf", "a.tar.gz", "cutidy-0"}, folder.path());
  return outputOf({"sha256sum", "a.tar.gz"}, folder.path()).substr(0, 64);
}

} // namespace

TEST_CASE("the action annotates, writes SARIF, and keeps its inputs as text", "[packaging]") {
  const ScratchFolder workspace;
  workspace.write(hostile + "/a.cu", "#ifdef WANTED\n" + readsDeviceMemory() + "#endif\n");
  workspace.write("other.cu", copiesToPointer());
  const Outcome outcome = runAction(workspace, {{"paths", "\n" + hostile + "\r\n"},
                                                {"options", "--cuda-path=none\n--strict\n"},
                                                {"flags", "-DWANTED=$(touch ran)"},
                                                {"sarif", hostile + ".sarif"}});
  INFO(outcome);
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, ContainsSubstring("::warning file=") && ContainsSubstring("line=5") &&
                              !ContainsSubstring("other.cu"));
  CHECK_THAT(workspace.read(hostile + ".sarif"),
             ContainsSubstring("2.1.0") && ContainsSubstring("host code reads device memory"));
  CHECK_FALSE(fs::exists(workspace.path("ran")));
}

TEST_CASE("the action passes old findings and fails on new ones", "[packaging]") {
  const ScratchFolder workspace;
  workspace.write("old.cu", readsDeviceMemory());
  runCutidy(workspace, {"--write-baseline=known.json"});
  commitAll(workspace);
  CHECK(runAction(workspace, {}).status == 1);
  CHECK(runAction(workspace, {{"fail-on", "never"}}).status == 0);
  CHECK(runAction(workspace, {{"baseline", "known.json"}}).status == 0);
  CHECK(runAction(workspace, {{"build", "absent"}}).status == 2);

  workspace.write("new.cu", copiesToPointer());
  commitAll(workspace);
  for (const Settings &inputs :
       {Settings{{"baseline", "known.json"}}, Settings{{"changed-since", "HEAD~1"}}}) {
    const Outcome outcome = runAction(workspace, inputs);
    INFO(outcome);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, ContainsSubstring("file=new.cu") && !ContainsSubstring("old.cu"));
  }
}

TEST_CASE("the action merges the shards of a matrix", "[packaging]") {
  const ScratchFolder workspace;
  workspace.write("a.cu", readsDeviceMemory());
  workspace.write("b.cu", copiesToPointer());
  fs::create_directory(workspace.path("reports"));
  const auto lintShard = [&](const std::string &index) {
    return runAction(workspace, {{"shard", index + "/2"}, {"json", "reports/" + index + ".json"}});
  };
  CHECK(lintShard("1").status == 0);
  CHECK(runAction(workspace, {{"merge", "reports"}}).status == 2);
  CHECK(lintShard("2").status == 0);
  const Outcome merged = runAction(workspace, {{"merge", "reports"}});
  INFO(merged);
  CHECK(merged.status == 1);
  CHECK(merged.out == runAction(workspace, {}).out);
}

TEST_CASE("the action installs a tarball, if it has the right checksum", "[packaging]") {
  needProgram("curl");
  const ScratchFolder workspace;
  const ScratchFolder releases;
  workspace.write("a.cu", correctProgram);
  const std::string checksum = writeTarball(releases);
  const auto install = [&](const std::string &archive, const std::string &sha256) {
    return runAction(workspace, {{"archive", archive}, {"sha256", sha256}}, /*cutidyOnPath=*/false);
  };
  CHECK(install(releases.path("a.tar.gz"), "").status == 0);
  CHECK(install("file://" + releases.path("a.tar.gz"), checksum).status == 0);
  CHECK_THAT(install(releases.path("a.tar.gz"), std::string(64, '0')).out,
             ContainsSubstring("::error") && ContainsSubstring("checksum"));
  CHECK_THAT(install("file://" + releases.path("absent"), "").out, ContainsSubstring("downloaded"));
  CHECK_THAT(install("a.cu", "").out, ContainsSubstring("not a tarball"));
}

TEST_CASE("the action installs a wheel, whatever it is called", "[packaging]") {
  needProgram("curl");
  needProgram("python3");
  const ScratchFolder releases;
  // Like the real program, this one works only if lib/cutidy is beside its folder.
  releases.write("files/bin/cutidy", "#!/bin/sh\n. \"${0%/*}/../lib/cutidy/start\"\n");
  releases.write("files/lib/cutidy/start", "exec '" CUTIDY_PROGRAM "' \"$@\"\n");
  releases.write("files/share/doc/cutidy/README.md", "");
  releases.write("files/share/doc/cutidy/NOTICES", "");
  const std::string maker = CUTIDY_SOURCE_DIR "/packaging/wheel/make_wheel.py";
  outputOf({"python3", maker, "--version=0", "--platform=any", "--summary=", "files", "."},
           releases.path());
  const std::string wheel = releases.path("cutidy-0-py3-none-any.whl");

  const ScratchFolder workspace;
  workspace.write("a.cu", readsDeviceMemory());
  fs::copy_file(wheel, workspace.path("-latest"));
  for (const std::string &archive : Lines{"file://" + wheel, "-latest"}) {
    const Outcome outcome = runAction(workspace, {{"archive", archive}}, /*cutidyOnPath=*/false);
    INFO(outcome);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, ContainsSubstring("::warning file=a.cu"));
  }
  fs::resize_file(wheel, 100);
  CHECK_THAT(runAction(workspace, {{"archive", wheel}}, /*cutidyOnPath=*/false).out,
             ContainsSubstring("::error") && ContainsSubstring("or a wheel"));
}

TEST_CASE("the GitLab job writes its report, and fails on findings", "[packaging]") {
  const ScratchFolder project;
  const ScratchFolder releases;
  project.write(hostile + "/a.cu", readsDeviceMemory());
  project.write("other.cu", copiesToPointer());
  const std::string checksum = writeTarball(releases);
  const std::string archive = "CUTIDY_ARCHIVE=file://" + releases.path("a.tar.gz");
  const Outcome outcome =
      runGitLabJob(project, {archive, "CUTIDY_SHA256=" + checksum,
                             "CUTIDY_ARGUMENTS=--cuda-path=none\n./" + hostile});
  INFO(outcome);
  CHECK(outcome.status == 1);
  CHECK(findingsIn(outcome.out) == Lines{hostile + "/a.cu:4 cuda-host-deref"});
  CHECK_FALSE(fs::exists(project.path("ran")));

  const std::string artifact =
      readYaml("integrations/gitlab/cutidy.yml").at("/cutidy/artifacts/reports/codequality");
  const llvm::json::Value report = llvm::cantFail(llvm::json::parse(project.read(artifact)));
  CHECK(report.getAsArray()->size() == 1);

  CHECK(runGitLabJob(project, {"CUTIDY_ARGUMENTS=--fail-on=never"}).status == 0);
  CHECK(runGitLabJob(project, {"CUTIDY_ARGUMENTS=absent"}).status == 2);
  const Outcome tampered =
      runGitLabJob(project, {archive, "CUTIDY_SHA256=" + std::string(64, '0')});
  CHECK(tampered.status != 0);
  CHECK(findingsIn(tampered.out).empty());
}

TEST_CASE("pre-commit runs the hooks on what is staged", "[packaging]") {
  needProgram("pre-commit");
  const ScratchFolder hooks;
  fs::copy(CUTIDY_SOURCE_DIR "/.pre-commit-hooks.yaml", hooks.path());
  fs::copy(CUTIDY_SOURCE_DIR "/integrations", hooks.path("integrations"),
           fs::copy_options::recursive);
  commitAll(hooks);

  const ScratchFolder project;
  const ScratchFolder home;
  const auto stageAndRun = [&](const std::string &hook) {
    outputOf({"git", "add", "-A"}, project.path());
    const Outcome outcome =
        runProgram({"pre-commit", "try-repo", hooks.path(), hook}, project.path(),
                   withCutidyOnPath({"PRE_COMMIT_HOME=" + home.path()}));
    INFO(outcome);
    Lines findings = findingsIn(outcome.out);
    CHECK(outcome.status == (findings.empty() ? 0 : 1));
    return findings;
  };
  outputOf({"git", "init", "-q"}, project.path());
  project.write("old.cu", readsDeviceMemory());
  CHECK(stageAndRun("cutidy-changed-lines") == Lines{"old.cu:4 cuda-host-deref"});
  commitAll(project);

  project.write("plain.cpp", "int answer() { return 42; }\n");
  project.write("plain.h", "int answer();\n");
  CHECK(stageAndRun("cutidy").empty());

  project.write("old.cu", readsDeviceMemory() + correctProgram);
  project.write("-o=new.cu", copiesToPointer());
  CHECK(stageAndRun("cutidy") ==
        Lines{"-o=new.cu:4 cuda-address-of-pointer", "old.cu:4 cuda-host-deref"});
  CHECK(stageAndRun("cutidy-changed-lines") == Lines{"-o=new.cu:4 cuda-address-of-pointer"});
}

TEST_CASE("actionlint accepts the manual's workflows, and the inputs that they give",
          "[packaging]") {
  needProgram("actionlint");
  const ScratchFolder folder;
  folder.write("action.yml", readSourceFile("action.yml"));
  const std::string manual = readSourceFile("docs/ci.md");
  int workflows = 0;
  for (const llvm::StringRef block : llvm::split(manual, "```yaml\n")) {
    if (!block.starts_with("name: "))
      continue;
    // It checks the inputs only of an action in the same repository.
    const auto [before, after] = block.split("```").first.split("OWNER/cutidy@VERSION");
    folder.write(".github/workflows/" + std::to_string(++workflows) + ".yml",
                 (before + "./" + after).str());
  }
  commitAll(folder);
  CHECK(workflows > 0);
  outputOf({"actionlint"}, folder.path());
}

} // namespace cutidy::test
