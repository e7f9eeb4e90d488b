#include "tool/lint/lint.h"

#include "frontend/project/source_tree.h"
#include "report/nolint.h"
#include "support/errors.h"
#include "support/paths.h"
#include "support/wording.h"
#include "tool/cli/console.h"
#include "tool/lint/file_selection.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Threading.h>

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
    return Cache::open(Cache::defaultFolder());
  if (std::optional<Cache> cache = Cache::open(request.cacheFolder))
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
                    .guessedMacros = project.guessedMacros()};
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

} // namespace

llvm::Expected<LintOutcome> lint(const LintRequest &request) {
  const Progress progress(!request.quiet);
  progress.show("looking for CUDA code");
  SettingsStore settings = request.settings();
  llvm::Expected<frontend::Scope> scope = findScope(request, settings);
  if (!scope)
    return scope.takeError();
  auto environment = frontend::findEnvironment(request.cudaPath, scope->database.nvccPath());
  if (!environment)
    return environment.takeError();
  llvm::Expected<std::optional<Cache>> cache = openCache(request);
  if (!cache)
    return cache.takeError();

  frontend::Project project(std::move(*scope), std::move(*environment), [&](const std::string &f) {
    frontend::ExtraFlags extra = settings.forFile(f).settings.extraFlags;
    if (request.flags)
      extra.after.insert(extra.after.begin(), {.words = *request.flags});
    return extra;
  });
  const unsigned jobs =
      request.jobs != 0 ? request.jobs : llvm::hardware_concurrency().compute_thread_count();
  ParsePool pool(project.environment(), std::move(*cache), jobs, progress);
  std::vector<contracts::Contract> own = ownContracts(project.scope(), settings);
  const ParsedProgram program = parseWhatMatters(project, pool, own);
  pool.trimCache();
  if (program.files.empty())
    return nothingToAnalyse(request);

  progress.show("analysing " + support::counted(program.units.size(), "file"));
  const llvm::StringSet<> reported = reportedFiles(project.scope(), program);
  checks::LintResult result = checks::lint(
      program.units, {.isReported = [&](llvm::StringRef file) { return reported.contains(file); },
                      .isEnabled =
                          [&](llvm::StringRef check, llvm::StringRef file) {
                            return settings.forFile(file).enabled.contains(check);
                          },
                      .jobs = jobs,
                      .contracts = std::move(own)});

  LintOutcome outcome{.coverage = coverageOf(project, program),
                      .useColor = settings.forFile(program.files.begin()->first).settings.useColor};
  outcome.coverage.fromCache = pool.cacheHits();
  outcome.coverage.unfinished = std::move(result.unfinished);
  keepWanted(std::move(result.findings), request, project.scope(), settings, outcome);
  for (const frontend::ParsedFile &parsed : llvm::make_second_range(program.files))
    for (const frontend::Input &source : parsed.sources)
      outcome.digests[source.path.text()] = source.digest;
  if (llvm::Error error = settings.errors())
    return error;
  return outcome;
}

int exitStatus(const LintOutcome &outcome, const LintRequest &request) {
  if (!outcome.coverage.failed.empty() || (request.strict && !outcome.coverage.isWhole()))
    return exitCouldNotDo;
  const bool fails = llvm::any_of(outcome.findings, [&](const report::Finding &finding) {
    return request.failOn == FailOn::Warning ||
           (request.failOn == FailOn::Error && finding.severity == report::Severity::Error);
  });
  return fails ? exitFindings : exitClean;
}

} // namespace cutidy::tool
