#include "tool/run/confirm/confirm_verb.h"

#include "report/fixes.h"
#include "report/text_format.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/wording.h"
#include "tool/cli/console.h"
#include "tool/lint/lint.h"
#include "tool/lint/summary.h"
#include "tool/run/confirm/fixtures.h"
#include "tool/run/confirm/verdict.h"
#include "tool/run/launch/machine.h"

#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/StringSaver.h>

namespace cutidy::tool {
namespace {

constexpr llvm::StringRef usage =
    "Lints, runs the program, and gives each finding a verdict.\n\n"
    "Usage: cutidy confirm [OPTIONS] [PATH...] [-- COMPILER FLAGS]\n\n"
    "Without --program, each PATH is built with nvcc. The exit status is a lint's; for fixtures "
    "it\n"
    "is 0 only if each diagnosis is confirmed and each fixed twin is clean and right.\n";

struct ConfirmCommand {
  LintRequest linting;
  RunRequest running{.settings = {.verifyReductions = true, .traceCalls = true},
                     .streams = Streams::ToErrors};
  std::string program;
  bool fix = false;

  void addOptions(OptionParser &parser) {
    parser.text("program", "COMMAND", "the program to run, built with -g, and its arguments",
                program);
    running.addDeviceOption(parser);
    parser.flag("fix", "also build and run a copy with the fixes, and compare reductions", fix);
    linting.addOptions(parser);
  }
};

/// Quotes and backslashes group words, and nothing is expanded.
std::vector<std::string> wordsOf(llvm::StringRef command) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(command, saver, words);
  return {words.begin(), words.end()};
}

/// Returns whether any run was checked.
bool printVerdicts(const LintOutcome &outcome, llvm::ArrayRef<RunResult> runs, bool hostDevice) {
  std::vector<const RunResult *> all;
  for (const RunResult &run : runs)
    all.push_back(&run);
  report::Sources sources;
  report::TextWriter writer(llvm::outs(), wantsColor(llvm::outs(), outcome.useColor));
  std::map<Verdict, unsigned> counts;
  std::set<const Report *> used;
  for (report::Finding finding : outcome.findings) {
    const Judgement judgement = judge(finding, all, sources);
    ++counts[judgement.verdict];
    used.insert(judgement.evidence);
    finding.notes.push_back({judgement.evidence != nullptr
                                 ? judgement.evidence->diagnosis.finding.location
                                 : finding.location,
                             nameOf(judgement.verdict).str() + ": " + judgement.reason});
    writer.write(finding);
  }
  llvm::outs().flush();

  std::uint64_t calls = 0;
  std::size_t others = 0;
  for (const RunResult &run : runs) {
    for (const std::string &problem : run.problems)
      fail("not checked: " + problem);
    calls += run.callsChecked;
    others +=
        llvm::count_if(run.reports, [&](const Report &seen) { return !used.contains(&seen); });
  }
  llvm::errs() << "cutidy: ";
  for (const auto &[verdict, count] : counts)
    llvm::errs() << count << ' ' << nameOf(verdict) << ", ";
  llvm::errs() << support::counted(calls, "CUDA call") << " checked"
               << (hostDevice ? ", " + hostDeviceLabel.str() : "") << '\n';
  if (others != 0)
    llvm::errs() << "cutidy: the runtime saw " << support::counted(others, "other fault")
                 << ", which `cutidy run` shows\n";
  return llvm::any_of(runs, [](const RunResult &run) { return run.problems.empty(); });
}

/// Copies the sources and the edited headers below `folder`, at their own paths.
llvm::Error copyWithFixes(llvm::MutableArrayRef<Program> programs, const report::FixPlan &plan,
                          const std::string &folder) {
  std::map<std::string, std::set<report::Edit>> edits = plan.editsByFile();
  for (Program &program : programs)
    for (std::string &source : program.sources) {
      edits.try_emplace(source);
      program.flags.push_back("-I" + llvm::sys::path::parent_path(source).str());
      source.insert(0, folder);
    }
  for (const auto &[path, fileEdits] : edits) {
    std::string text;
    if (llvm::Error error = support::readFile(path).moveInto(text))
      return error;
    if (llvm::Error error = report::applyEdits(text, fileEdits).moveInto(text))
      return error;
    if (const std::error_code error =
            llvm::sys::fs::create_directories(llvm::sys::path::parent_path(folder + path)))
      return llvm::createFileError(folder + path, error);
    if (llvm::Error error = support::writeFile(folder + path, text))
      return error;
  }
  return llvm::Error::success();
}

llvm::Error compareWithFixed(const ConfirmCommand &command, const LintOutcome &outcome,
                             const std::vector<Program> &programs, llvm::ArrayRef<RunResult> runs,
                             const BuildSettings &building) {
  const report::FixPlan plan(outcome.findings);
  if (plan.editsByFile().empty()) {
    llvm::errs() << "cutidy: no finding has a fix to try\n";
    return llvm::Error::success();
  }
  std::vector<Program> copies = programs;
  if (llvm::Error error = copyWithFixes(copies, plan, building.folder + "/fixed"))
    return error;
  buildAll(copies, building);
  const auto describe = [](const RunResult &run) {
    if (!run.problems.empty())
      return "not checked: " + run.problems.front();
    const std::string reduction = reductionOf(run);
    return support::counted(run.reports.size(), "fault") +
           (reduction == "-" ? "" : (run.ending.signal != 0 ? ", " : ", reduction ") + reduction);
  };
  for (const auto &[program, before, copy] : llvm::zip(programs, runs, copies)) {
    const std::string after = describe(runBuilt(copy, command.running));
    llvm::outs() << support::harmless(support::displayPath(program.sources.front()) +
                                      ": before the fixes: " + describe(before) +
                                      "; after: " + after)
                 << '\n';
  }
  return llvm::Error::success();
}

int conclude(const ConfirmCommand &command, const LintOutcome &outcome,
             llvm::ArrayRef<RunResult> runs) {
  const bool checked = printVerdicts(outcome, runs, command.running.settings.hostDevice);
  printSummary(outcome, command.linting);
  return checked ? exitStatus(outcome, command.linting) : exitCouldNotDo;
}

int confirmGiven(ConfirmCommand &command) {
  command.running.command = wordsOf(command.program);
  if (command.running.command.empty())
    return fail("--program names no program");
  if (command.fix)
    return fail("--fix has to build a fixed copy, so it cannot be used with --program");
  llvm::Expected<LintOutcome> outcome = lint(command.linting);
  if (!outcome)
    return fail(outcome.takeError());
  llvm::Expected<RunResult> run = runChecked(command.running);
  return run ? conclude(command, *outcome, *run) : fail(run.takeError());
}

int buildAndConfirm(ConfirmCommand &command) {
  const LintRequest &linting = command.linting;
  TemporaryFolder folder;
  std::vector<Program> programs;
  BuildSettings building{.hostDevice = command.running.settings.hostDevice, .jobs = linting.jobs};
  if (llvm::Error error = llvm::joinErrors(
          findPrograms(linting.paths.empty() ? std::vector<std::string>{"."} : linting.paths)
              .moveInto(programs),
          llvm::joinErrors(findNvcc(linting.cudaPath).moveInto(building.nvcc), folder.create())))
    return fail(std::move(error));
  building.folder = folder.path();
  if (const Driver driver = building.hostDevice ? Driver{} : probeDriver(); !driver.problem.empty())
    return fail(driver.problem + "; --device=host checks host code without a GPU");

  std::vector<Fixture> fixtures;
  for (Program &program : programs) {
    program.flags = linting.flags.value_or(std::vector<std::string>());
    if (std::optional<Fixture> fixture = readFixture(program))
      fixtures.push_back(std::move(*fixture));
  }
  if (fixtures.size() == programs.size() && !command.fix) {
    command.running.streams = Streams::Captured;
    return confirmFixtures(fixtures, linting, building, command.running);
  }

  llvm::Expected<LintOutcome> outcome = lint(linting);
  if (!outcome)
    return fail(outcome.takeError());
  buildAll(programs, building);
  std::vector<RunResult> runs;
  runs.reserve(programs.size());
  for (const Program &program : programs)
    runs.push_back(runBuilt(program, command.running));
  const int status = conclude(command, *outcome, runs);
  if (command.fix)
    if (llvm::Error error = compareWithFixed(command, *outcome, programs, runs, building))
      return fail(std::move(error));
  return status;
}

} // namespace

int runConfirm(Arguments arguments) {
  ConfirmCommand command;
  OptionParser parser(usage.str());
  command.addOptions(parser);
  return withOperands(parser, arguments, [&](Operands operands) {
    command.linting.paths = std::move(operands.words);
    command.linting.flags = std::move(operands.afterDashes);
    command.running.cudaPath = command.linting.cudaPath;
    return command.program.empty() ? buildAndConfirm(command) : confirmGiven(command);
  });
}

} // namespace cutidy::tool
