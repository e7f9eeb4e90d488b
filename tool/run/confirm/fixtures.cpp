#include "tool/run/confirm/fixtures.h"

#include "checks/catalogue.h"
#include "contracts/check_names.h"
#include "report/text_format.h"
#include "support/wording.h"
#include "tool/base/console.h"
#include "tool/lint/lint.h"
#include "tool/run/confirm/sanitizer.h"
#include "tool/run/confirm/verdict.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/Path.h>

namespace cutidy::tool {
namespace {

using llvm::StringRef;
using report::Finding;
using Row = std::array<std::string, 7>;

/// The lint and run results of one "twin": a fixture built either with or without `-DFIXED`.
struct Twin {
  std::vector<Finding> findings;
  RunResult run;
};

bool linterHas(StringRef check) {
  return checks::findCheck(check) != nullptr;
}

bool isMarked(const Finding &finding, const Fixture::Mark &mark) {
  return llvm::is_contained(mark.checks, finding.check) &&
         (sameLine(finding.location, mark.location) ||
          llvm::any_of(finding.notes, [&](const report::Note &note) {
            return sameLine(note.location, mark.location);
          }));
}

std::string shortName(const Finding &finding) {
  return finding.check + ":" + std::to_string(finding.location.line);
}

class Table {
public:
  void add(const Fixture &fixture, const Twin &defective, const Twin &fixed) {
    const std::string name = llvm::sys::path::stem(fixture.program.sources.front()).str();
    const std::size_t before = failures_.size();
    const auto failure = [&](const llvm::Twine &text) {
      failures_.push_back((name + ": " + text).str());
    };
    for (const auto &[index, mark] : llvm::enumerate(fixture.marks)) {
      Row row = diagnosisRow(mark, defective);
      if (row[3] != nameOf(Verdict::Confirmed) && row[3] != runtimeOnly)
        failure(row[1] + " is " + row[3] + llvm::join(prefixed(defective.run.problems), ""));
      if (index == 0) {
        row[0] = name;
        row[4] = fixture.answer;
        row[5] = reductionOf(defective.run);
        row[6] = reductionOf(fixed.run);
      }
      rows_.push_back(std::move(row));
    }
    for (const std::string &fault : faultsOf(fixed, fixture.answer))
      failure("the fixed twin " + fault);
    passed_ += failures_.size() == before ? 1 : 0;
  }

  void print() const {
    std::array<std::size_t, std::tuple_size_v<Row>> widths{};
    for (const Row &row : rows_)
      for (const auto &[width, cell] : llvm::zip(widths, row))
        width = std::max(width, cell.size());
    for (const Row &row : rows_) {
      std::string line;
      for (const auto &[width, cell] : llvm::zip(widths, row))
        line += cell + std::string(width + 2 - cell.size(), ' ');
      llvm::outs() << support::harmless(StringRef(line).rtrim()) << '\n';
    }
    llvm::outs().flush();
    for (const std::string &failure : failures_)
      llvm::errs() << "cutidy: " << support::harmless(failure) << '\n';
  }

  [[nodiscard]] std::size_t passed() const { return passed_; }

private:
  static constexpr StringRef runtimeOnly = "runtime-only";

  static std::vector<std::string> prefixed(std::vector<std::string> problems) {
    for (std::string &problem : problems)
      problem.insert(0, ": ");
    return problems;
  }

  Row diagnosisRow(const Fixture::Mark &mark, const Twin &defective) {
    const auto found =
        llvm::find_if(defective.findings, [&](const Finding &f) { return isMarked(f, mark); });
    const bool linted = found != defective.findings.end();
    const Finding finding = linted ? *found : Finding{mark.location, mark.checks.front()};
    const Judgement judgement = judge(finding, {&defective.run}, sources_);
    StringRef verdict = nameOf(judgement.verdict);
    if (!linted && llvm::any_of(mark.checks, linterHas))
      verdict = "missed by the linter";
    else if (!linted && judgement.verdict == Verdict::Confirmed)
      verdict = runtimeOnly;
    return {"", shortName(finding),
            judgement.evidence != nullptr ? shortName(judgement.evidence->diagnosis.finding) : "-",
            verdict.str()};
  }

  static std::vector<std::string> faultsOf(const Twin &twin, StringRef answer) {
    std::vector<std::string> faults;
    faults.reserve(twin.findings.size());
    for (const Finding &finding : twin.findings)
      faults.push_back("is linted as " + shortName(finding) + ": " + finding.message);
    for (const Report &report : twin.run.reports)
      faults.push_back("runs into " + shortName(report.diagnosis.finding) + ": " +
                       report.diagnosis.finding.message);
    double expected = 0;
    double result = 0;
    if (!twin.run.problems.empty())
      faults.push_back("is not checked: " + twin.run.problems.front());
    else if (twin.run.ending.status != 0)
      faults.push_back("ends with status " + std::to_string(twin.run.ending.status));
    else if (twin.run.reductions.empty())
      faults.emplace_back("has no reduction that could be verified");
    else if (twin.run.reductions.back() != answer &&
             (answer.getAsDouble(expected) ||
              StringRef(twin.run.reductions.back()).getAsDouble(result) || expected != result))
      faults.push_back("gives " + twin.run.reductions.back() + ", not " + answer.str());
    return faults;
  }

  std::vector<Row> rows_{
      {"fixture", "diagnosis", "the runtime saw", "verdict", "expected", "defective", "fixed"}};
  std::vector<std::string> failures_;
  std::size_t passed_ = 0;
  report::Sources sources_;
};

llvm::Expected<std::vector<Finding>> lintTwins(LintRequest request, bool fixed) {
  if (fixed)
    request.overrides.extraFlags.after.push_back({.words = {"-DFIXED"}});
  llvm::Expected<std::unique_ptr<Lint>> lint = Lint::run(request);
  if (!lint)
    return lint.takeError();
  return std::move((*lint)->outcome.findings);
}

Twin examine(const Fixture &fixture, const Program &program, std::vector<Finding> findings,
             const RunRequest &running) {
  const auto isOwn = [&](const report::Location &location) {
    return llvm::is_contained(program.sources, location.file);
  };
  std::erase_if(findings, [&](const Finding &finding) {
    return !isOwn(finding.location) && llvm::none_of(finding.notes, [&](const report::Note &note) {
      return isOwn(note.location);
    });
  });
  const bool usesSanitizer = llvm::any_of(fixture.marks, [](const Fixture::Mark &mark) {
    return llvm::is_contained(mark.checks, check_names::kernelOverflow);
  });
  return {std::move(findings), runBuilt(program, running, usesSanitizer)};
}

} // namespace

std::optional<Fixture> readFixture(const Program &program) {
  Fixture fixture{program};
  report::Sources sources;
  const std::string &path = program.sources.front();
  const report::SourceFile *file = sources.find(path);
  for (unsigned number = 1; file != nullptr && number <= file->lineCount(); ++number) {
    if (const StringRef answer = file->line(number).split("// answer:").second.trim();
        !answer.empty())
      fixture.answer = answer;
    if (const StringRef names = file->line(number).split("// expect:").second.trim();
        !names.empty()) {
      fixture.marks.push_back({{path, number}});
      for (const StringRef name : llvm::split(names, '|'))
        fixture.marks.back().checks.push_back(name.trim().str());
    }
  }
  if (fixture.marks.empty() || fixture.answer.empty())
    return std::nullopt;
  return fixture;
}

RunResult runBuilt(const Program &program, RunRequest request, bool usesSanitizer) {
  if (!program.failure.empty())
    return {.problems = {program.failure}};
  request.command = {program.path};
  llvm::Expected<RunResult> result = runChecked(request);
  if (!result)
    return {.problems = {llvm::toString(result.takeError())}};
  if (usesSanitizer)
    sanitize(request, *result);
  return std::move(*result);
}

std::string reductionOf(const RunResult &run) {
  if (run.ending.signal != 0)
    return "crashed";
  return run.reductions.empty() ? "-" : run.reductions.back();
}

int confirmFixtures(const std::vector<Fixture> &fixtures, const LintRequest &lintRequest,
                    const BuildSettings &building, const RunRequest &running) {
  std::vector<Finding> ofDefects;
  std::vector<Finding> ofFixes;
  if (llvm::Error error = lintTwins(lintRequest, false).moveInto(ofDefects))
    return fail(std::move(error));
  if (llvm::Error error = lintTwins(lintRequest, true).moveInto(ofFixes))
    return fail(std::move(error));

  std::vector<Program> programs;
  for (const Fixture &fixture : fixtures) {
    programs.insert(programs.end(), 2, fixture.program);
    programs.back().flags.emplace_back("-DFIXED");
  }
  buildAll(programs, building);

  Table table;
  bool checked = false;
  for (const auto &[index, fixture] : llvm::enumerate(fixtures)) {
    const Twin defective = examine(fixture, programs[2 * index], ofDefects, running);
    table.add(fixture, defective, examine(fixture, programs[(2 * index) + 1], ofFixes, running));
    checked = checked || defective.run.callsChecked != 0;
  }
  table.print();
  llvm::errs() << "cutidy: " << table.passed() << " of "
               << support::counted(fixtures.size(), "fixture") << " passed"
               << (running.settings.hostDevice ? ", " + hostDeviceLabel.str() : "") << '\n';
  if (table.passed() == fixtures.size())
    return exitClean;
  return checked ? exitFindings : exitCouldNotDo;
}

} // namespace cutidy::tool
