#include "tool/lint/lint.h"

#include "frontend/commands/standard_library.h"
#include "frontend/project/source_tree.h"
#include "report/nolint.h"
#include "support/errors.h"
#include "support/paths.h"
#include "support/wording.h"
#include "tool/cli/console.h"
#include "tool/cli/memory.h"
#include "tool/lint/fail_on.h"
#include "tool/shard/shard_lint.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Threading.h>

#include "tool/cache/stored_findings.h"
#include <map>

namespace cutidy::tool {
namespace {

std::vector<std::string> pathsOf(const LintRequest &request) {
  return request.paths.empty() ? std::vector<std::string>{"."} : request.paths;
}

llvm::Error nothingToAnalyse(const LintRequest &request) {
  return support::failure("nothing to analyse: no file in '" +
                          support::listed(pathsOf(request), 3) + "' uses CUDA");
}

llvm::Expected<frontend::Scope> findScope(const LintRequest &request, SettingsStore &settings) {
  // As in clang-tidy, flags after `--` take the place of a database that was not asked for.
  auto scope = frontend::resolveScope(pathsOf(request), request.buildPath, !request.flags);
  if (scope && scope->files.empty() && request.paths.empty() && !request.buildPath.empty())
    scope = frontend::resolveScope(scope->databasePaths, "", /*findDatabase=*/false);
  if (!scope)
    return scope.takeError();
  if (scope->files.empty())
    return nothingToAnalyse(request);
  bool anyEnabled = false;
  for (const std::string &file : scope->files)
    anyEnabled |= !settings.forFile(file).enabled.empty();
  if (llvm::Error error = settings.errors())
    return error;
  if (!anyEnabled)
    return support::failure("no check is enabled");
  return scope;
}

/// A function has one contract in a whole program. Of two rows for it, the later counts.
std::vector<contracts::Contract> ownContracts(const frontend::Scope &scope,
                                              SettingsStore &settings) {
  std::map<std::string, const contracts::Contract *> byName;
  for (const std::string &file : scope.files)
    for (const OwnContract &own : settings.forFile(file).settings.contracts)
      byName[own.contract.name] = &own.contract;
  std::vector<contracts::Contract> all;
  for (const contracts::Contract *contract : llvm::make_second_range(byName))
    all.push_back(*contract);
  return all;
}

llvm::Expected<std::optional<Cache>> openCache(const LintRequest &request) {
  if (request.noCache)
    return std::nullopt;
  if (request.cacheFolder.empty())
    return Cache::open(Cache::defaultFolder(), request.cacheSize);
  if (std::optional<Cache> cache = Cache::open(request.cacheFolder, request.cacheSize))
    return cache;
  return support::failure("--cache-dir: cannot make the folder '" + request.cacheFolder + "'");
}

/// The files that were asked about, and the project's headers that those include.
llvm::StringSet<> reportedFiles(const frontend::Scope &scope, const ParsedProgram &program) {
  llvm::StringSet<> reported(llvm::from_range, scope.files);
  for (const auto &[file, parsed] : program.files)
    if (scope.files.contains(file))
      for (const frontend::Input &source : parsed.sources)
        if (support::isInsideAny(source.path.text(), scope.roots))
          reported.insert(source.path.text());
  return reported;
}

Coverage coverageOf(const frontend::Project &project, const ParsedProgram &program) {
  Coverage coverage{.files = static_cast<unsigned>(program.units.size()),
                    .flagErrors = project.flagErrors(),
                    .databases = project.scope().databasePaths,
                    .guessedMacros = project.guessedMacros(),
                    .bundledHeaders = project.environment().toolkit.bundled};
  for (const std::string &folder : project.scope().unreadable)
    coverage.failed[folder] = "the folder cannot be read";
  for (const auto &[file, parsed] : program.files) {
    if (!parsed.failure.empty())
      coverage.failed[file] = parsed.failure;
    else if (parsed.gaps.partial())
      coverage.partial[file] = parsed.gaps;
    if (parsed.gaps.cudaCompiledOut)
      coverage.compiledOut.push_back(file);
    coverage.guessedFolders.insert(parsed.usedGuesses.begin(), parsed.usedGuesses.end());
  }
  return coverage;
}

void keepWanted(std::vector<report::Finding> findings, const LintRequest &request,
                const frontend::Scope &scope, SettingsStore &settings, LintOutcome &outcome) {
  report::NoLintComments comments;
  for (report::Finding &finding : findings) {
    const std::string &file = finding.location.file;
    const FolderSettings &local = settings.forFile(file);
    const bool isHeader =
        frontend::kindOf(file) == frontend::FileKind::Header || !scope.files.contains(file);
    if ((isHeader && !scope.named.contains(file) && !local.reportsHeader(file)) ||
        !request.lineFilter.passes(finding))
      continue;
    if (local.errors.contains(finding.check))
      finding.severity = report::Severity::Error;
    if (comments.silence(finding))
      ++outcome.silenced;
    else
      outcome.findings.push_back(std::move(finding));
  }
  outcome.badComments = comments.unmatched();
}

using Clock = std::chrono::steady_clock;

llvm::Expected<LintOutcome> lintWhole(Linter &linter, ParsePool &pool, const Progress &progress) {
  llvm::Expected<ParsedProgram> program = linter.parse([&](auto jobs) { return pool.parse(jobs); });
  if (!program)
    return program.takeError();

  progress.show("analysing " + support::counted(program->units.size(), "file"));
  const Clock::time_point start = Clock::now();
  bool fromCache = false;
  llvm::Expected<LintOutcome> outcome =
      linter.conclude(*program, linter.analyse(*program, fromCache));
  if (outcome) {
    outcome->coverage.fromCache = pool.cacheHits();
    outcome->statistics.findingsFromCache = fromCache;
    outcome->statistics.analysing = Clock::now() - start;
  }
  return outcome;
}

} // namespace

llvm::Expected<std::unique_ptr<Linter>> Linter::prepare(const LintRequest &request) {
  auto settings = std::make_unique<SettingsStore>(request.settings());
  llvm::Expected<frontend::Scope> scope = findScope(request, *settings);
  if (!scope)
    return scope.takeError();
  auto environment = frontend::findEnvironment(request.cudaPath, scope->database.nvccPath());
  if (!environment)
    return environment.takeError();
  environment->skipsLibraryBodies = request.shortcuts.skipping;
  scope->takesEveryFile = !request.shortcuts.selection;
  llvm::Expected<std::optional<Cache>> cache = openCache(request);
  if (!cache)
    return cache.takeError();
  return std::make_unique<Linter>(request, std::move(settings), std::move(*scope),
                                  std::move(*environment), std::move(*cache));
}

Linter::Linter(const LintRequest &request, std::unique_ptr<SettingsStore> settings,
               frontend::Scope scope, frontend::Environment environment, std::optional<Cache> cache)
    : request_(request), settings_(std::move(settings)),
      project_(std::move(scope), std::move(environment),
               [&request, &store = *settings_](const std::string &file) {
                 frontend::ExtraFlags extra = store.forFile(file).settings.extraFlags;
                 if (request.flags)
                   extra.after.insert(extra.after.begin(), {.words = *request.flags});
                 return extra;
               }),
      cache_(std::move(cache)), ownContracts_(ownContracts(project_.scope(), *settings_)),
      jobs_(request.jobs != 0 ? request.jobs
                              : llvm::hardware_concurrency().compute_thread_count()) {}

ParsePool Linter::makePool(const Progress &progress) const {
  return {project_.environment(), cache_, request_.parserLimits(jobs_), progress};
}

llvm::Expected<ParsedProgram> Linter::parse(ParseJobs parseJobs, Narrow narrow) {
  ParsedProgram program = parseWhatMatters(project_, parseJobs, ownContracts_, narrow);
  if (program.files.empty() && !narrow)
    return nothingToAnalyse(request_);
  for (const frontend::ParsedFile &parsed : llvm::make_second_range(program.files))
    if (llvm::Error error = frontend::requireStandardLibrary(parsed.gaps.missingHeaders,
                                                             project_.environment().systemFolders))
      return error;
  return program;
}

checks::LintOptions Linter::checkOptions(const ParsedProgram &program) {
  return {.isReported = [reported = reportedFiles(project_.scope(), program)](
                            llvm::StringRef file) { return reported.contains(file); },
          .isEnabled =
              [this](llvm::StringRef check, llvm::StringRef file) {
                return settings_->forFile(file).enabled.contains(check);
              },
          .jobs = affordableThreads(jobs_),
          .contracts = ownContracts_};
}

checks::LintResult Linter::analyse(const ParsedProgram &program, bool &fromCache) {
  const checks::LintOptions options = checkOptions(program);
  if (!cache_)
    return checks::lint(program.units, options);
  const StoredFindings stored(*cache_, program, options, project_.scope(), *settings_);
  std::optional<checks::LintResult> result = stored.load();
  fromCache = result.has_value();
  if (!result)
    stored.store(result.emplace(checks::lint(program.units, options)));
  return std::move(*result);
}

llvm::Expected<LintOutcome> Linter::conclude(const ParsedProgram &program,
                                             checks::LintResult result) {
  LintOutcome outcome{.coverage = coverageOf(project_, program),
                      .useColor =
                          settings_
                              ->forFile(program.files.empty() ? *project_.scope().files.begin()
                                                              : program.files.begin()->first)
                              .settings.useColor};
  if (request_.stats)
    outcome.statistics.count(project_, program, result);
  outcome.coverage.unfinished = std::move(result.unfinished);
  keepWanted(std::move(result.findings), request_, project_.scope(), *settings_, outcome);
  for (const frontend::ParsedFile &parsed : llvm::make_second_range(program.files))
    for (const frontend::Input &source : parsed.sources)
      outcome.digests[source.path.text()] = source.digest;
  if (llvm::Error error = settings_->errors())
    return error;
  return outcome;
}

llvm::Expected<LintOutcome> lint(const LintRequest &request) {
  const Clock::time_point start = Clock::now();
  const Progress progress(!request.quiet);
  progress.show("looking for CUDA code");
  std::unique_ptr<Linter> linter;
  if (llvm::Error error = Linter::prepare(request).moveInto(linter))
    return error;

  ParsePool pool = linter->makePool(progress);
  pool.usePrefixes(request.shortcuts.prefixes);
  llvm::Expected<LintOutcome> outcome =
      request.shard ? lintShard(*linter, *request.shard, pool) : lintWhole(*linter, pool, progress);
  pool.trimCache();
  if (outcome) {
    Statistics &statistics = outcome->statistics;
    statistics.parsed = pool.parsed();
    statistics.fromCache = pool.cacheHits();
    statistics.parsing = pool.time();
    statistics.choosing = Clock::now() - start - statistics.parsing - statistics.analysing;
  }
  return outcome;
}

int exitStatus(const LintOutcome &outcome, const LintRequest &request) {
  if (!outcome.coverage.failed.empty() || (request.strict && !outcome.coverage.isWhole()))
    return exitCouldNotDo;
  const bool anyFails = llvm::any_of(outcome.findings, [&](const report::Finding &finding) {
    return fails(finding, request.failOn);
  });
  return anyFails ? exitFindings : exitClean;
}

} // namespace cutidy::tool
