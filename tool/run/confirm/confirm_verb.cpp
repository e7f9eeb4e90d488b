#include "tool/run/confirm/confirm_verb.h"

#include "contracts/check_names.h"
#include "report/fixes.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/wording.h"
#include "tool/base/console.h"
#include "tool/reporting/lint_report.h"
#include "tool/run/confirm/fixtures.h"
#include "tool/run/confirm/sanitizer.h"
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
  LintReport reporting;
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
    reporting.addOptions(parser);
  }
};

/// Splits a command into words. Quotes and backslashes work as in a shell, but nothing is expanded.
std::vector<std::string> wordsOf(llvm::StringRef command) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(command, saver, words);
  return {words.begin(), words.end()};
}

/// compute-sanitizer is slow, so it runs only for a finding that needs it.
bool needsSanitizer(const report::Document &document) {
  return llvm::any_of(document.entries, [](const report::Entry &entry) {
    return entry.finding.check == check_names::kernelOverflow;
  });
}

struct Tally {
  std::map<Verdict, unsigned> verdicts;
  std::size_t otherFaults = 0; ///< Run-time faults that confirm no finding.
  bool anyRunChecked = false;
};

Tally addVerdicts(report::Document &document, llvm::ArrayRef<RunResult> runs) {
  const auto all = llvm::to_vector(llvm::make_pointer_range(runs));
  Tally tally{.anyRunChecked =
                  llvm::any_of(runs, [](const RunResult &run) { return run.problems.empty(); })};
  report::Sources sources;
  std::set<const Report *> used;
  for (report::Entry &entry : document.entries) {
    const Judgement judgement = judge(entry.finding, all, sources);
    ++tally.verdicts[judgement.verdict];
    used.insert(judgement.evidence);
    const report::Finding &seen =
        judgement.evidence != nullptr ? judgement.evidence->diagnosis.finding : entry.finding;
    entry.verdict = {nameOf(judgement.verdict).str(), {seen.location, judgement.reason}};
  }
  for (const RunResult &run : runs) {
    for (const std::string &problem : run.problems)
      document.gaps.push_back(
          {tally.anyRunChecked ? report::Gap::Cause::OtherPartial : report::Gap::Cause::Failed,
           {},
           problem});
    document.totals.calls += run.callsChecked;
    tally.otherFaults +=
        llvm::count_if(run.reports, [&](const Report &seen) { return !used.contains(&seen); });
  }
  return tally;
}

void printTally(const ConfirmCommand &command, const Tally &tally, llvm::ArrayRef<RunResult> runs) {
  for (const RunResult &run : runs)
    for (const std::string &problem : run.problems)
      fail("not checked: " + problem);
  llvm::errs() << "cutidy: ";
  for (const auto &[verdict, count] : tally.verdicts)
    llvm::errs() << count << ' ' << nameOf(verdict) << ", ";
  llvm::errs() << support::counted(command.reporting.document.totals.calls, "CUDA call")
               << " checked"
               << (command.running.settings.hostDevice ? ", " + hostDeviceLabel.str() : "") << '\n';
  if (tally.otherFaults != 0)
    llvm::errs() << "cutidy: the runtime saw " << support::counted(tally.otherFaults, "other fault")
                 << ", which `cutidy run` shows\n";
}

/// Copies the sources and the edited headers to `folder` + their absolute path, applies the fixes,
/// and points `programs` at the copies.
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
  const bool isText = command.reporting.output.format == Format::Text;
  llvm::raw_ostream &out = isText ? llvm::outs() : llvm::errs();
  for (const auto &[program, before, copy] : llvm::zip(programs, runs, copies)) {
    const std::string after =
        describe(runBuilt(copy, command.running, needsSanitizer(command.reporting.document)));
    out << support::harmless(support::displayPath(program.sources.front()) +
                             ": before the fixes: " + describe(before) + "; after: " + after)
        << '\n';
  }
  return llvm::Error::success();
}

int conclude(ConfirmCommand &command, const LintOutcome &outcome, llvm::ArrayRef<RunResult> runs) {
  const Tally tally = addVerdicts(command.reporting.document, runs);
  if (llvm::Error error = command.reporting.write(outcome))
    return fail(std::move(error));
  printTally(command, tally, runs);
  command.reporting.printSummary(outcome, command.linting);
  return tally.anyRunChecked ? exitStatus(outcome, command.linting) : exitCouldNotDo;
}

int confirmGiven(ConfirmCommand &command) {
  command.running.command = wordsOf(command.program);
  if (command.running.command.empty())
    return fail("--program names no program");
  if (command.fix)
    return fail("--fix has to build a fixed copy, so it cannot be used with --program");
  llvm::Expected<LintOutcome> outcome = command.reporting.lint(command.linting);
  if (!outcome)
    return fail(outcome.takeError());
  llvm::Expected<RunResult> run = runChecked(command.running);
  if (!run)
    return fail(run.takeError());
  if (needsSanitizer(command.reporting.document))
    sanitize(command.running, *run);
  return conclude(command, *outcome, *run);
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
  if (fixtures.size() == programs.size() && !command.fix && command.reporting.isPlain()) {
    command.running.streams = Streams::Captured;
    return confirmFixtures(fixtures, linting, building, command.running);
  }

  llvm::Expected<LintOutcome> outcome = command.reporting.lint(linting);
  if (!outcome)
    return fail(outcome.takeError());
  buildAll(programs, building);
  std::vector<RunResult> runs;
  runs.reserve(programs.size());
  for (const Program &program : programs)
    runs.push_back(runBuilt(program, command.running, needsSanitizer(command.reporting.document)));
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
    command.reporting.needsFinalFindings = true;
    if (llvm::Error error = command.reporting.prepare(command.linting))
      return fail(std::move(error));
    return command.program.empty() ? buildAndConfirm(command) : confirmGiven(command);
  });
}

} // namespace cutidy::tool
