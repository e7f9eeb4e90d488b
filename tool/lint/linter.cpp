#include "tool/lint/linter.h"

#include "contracts/check_names.h"
#include "frontend/commands/python_environment.h"
#include "frontend/commands/standard_library.h"
#include "frontend/project/build_files.h"
#include "frontend/project/build_options.h"
#include "frontend/project/source_tree.h"
#include "support/errors.h"
#include "support/paths.h"
#include "tool/cache/record_shelf.h"
#include "tool/lint/gaps.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Threading.h>

namespace cutidy::tool {

namespace {

std::vector<std::string> pathsOf(const LintRequest &request) {
  return request.paths.empty() ? std::vector<std::string>{"."} : request.paths;
}

llvm::Expected<frontend::Scope> findScope(const LintRequest &request, SettingsStore &settings) {
  // As in clang-tidy, flags after `--` take the place of a database that was not asked for.
  auto scope = frontend::resolveScope(pathsOf(request), request.buildPath, !request.flags);
  if (scope && scope->files.empty() && request.paths.empty() && !request.buildPath.empty())
    scope = frontend::resolveScope(scope->databasePaths, "", /*findDatabase=*/false);
  if (!scope)
    return scope.takeError();
  if (scope->files.empty())
    return NothingToAnalyse::in(pathsOf(request), *scope);
  bool anyEnabled = false;
  for (const std::string &file : scope->files)
    anyEnabled |= !settings.forFile(file).enabled.empty();
  if (llvm::Error error = settings.errors())
    return error;
  if (!anyEnabled)
    return support::failure("no check is enabled");
  return scope;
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

/// Parses the chosen files round by round, and then the compile database's other files that define
/// what those call.
class Collector {
public:
  Collector(frontend::Project &project, ParseJobs parseJobs)
      : project_(project), parseJobs_(parseJobs) {}

  std::vector<Source> run(llvm::ArrayRef<ChosenFile> chosen,
                          const llvm::StringSet<> &described) && {
    std::map<unsigned, std::vector<std::string>> rounds;
    for (const ChosenFile &file : chosen)
      rounds[file.round].push_back(file.path);
    for (auto &[round, files] : rounds)
      parseUnread(std::move(files), round);
    // A file outside the scope that does not use CUDA may still wrap one that does. Past two levels
    // of those, most of a large project would be parsed for the sake of one file.
    constexpr unsigned wrapperLevels = 2;
    const unsigned lastRound = rounds.empty() ? 0 : rounds.rbegin()->first;
    for (unsigned level = 0;
         parseUnread(chooseCallees(project_, described, units(), level >= wrapperLevels),
                     lastRound + 1 + level);)
      ++level;
    return std::move(sources_);
  }

private:
  [[nodiscard]] std::vector<const ir::Unit *> units() const {
    const auto all =
        llvm::map_range(sources_, [](const Source &source) { return &source.parsed.unit; });
    return {all.begin(), all.end()};
  }

  /// Parses the files that have not been parsed or included yet. Returns false if there were none.
  bool parseUnread(std::vector<std::string> files, unsigned round) {
    std::erase_if(files, [&](const std::string &file) { return read_.contains(file); });
    std::vector<const frontend::ParseJob *> jobs;
    jobs.reserve(files.size());
    for (const std::string &file : files)
      jobs.push_back(&project_.plan(file).job);
    for (auto [job, result] : llvm::zip_equal(jobs, parseJobs_(jobs))) {
      read_.insert(job->file);
      for (const frontend::Input &source : result.sources)
        read_.insert(source.path.text());
      sources_.push_back({*job, round, std::move(result)});
    }
    return !files.empty();
  }

  frontend::Project &project_;
  ParseJobs parseJobs_;
  llvm::StringSet<> read_;
  std::vector<Source> sources_;
};

std::vector<ir::Name> namesIn(const llvm::StringSet<> &set) {
  auto sorted = llvm::to_vector(set.keys());
  llvm::sort(sorted);
  return {sorted.begin(), sorted.end()};
}

/// See `Coverage::torchFolder`.
std::optional<std::string> torchFolderOf(const Snapshot &snapshot,
                                         const frontend::Environment &environment) {
  const auto user = llvm::find_if(snapshot.sources, [](const Source &source) {
    return llvm::any_of(source.parsed.unit.inclusions, [](const ir::Inclusion &inclusion) {
      return frontend::isTorchHeader(inclusion.header.text());
    });
  });
  if (user == snapshot.sources.end())
    return std::nullopt;
  for (const std::string &folder : llvm::concat<const std::string>(
           user->job.flags.systemFolders, environment.systemFolders, user->job.guessedFolders))
    if (frontend::holdsTorch(folder))
      return folder;
  return "";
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
  environment->rationsTemplates = request.shortcuts.rationing;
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
      cache_(std::move(cache)), records_(recordShelf(cache_)),
      contracts_(project_.scope(), *settings_) {}

ParsePool Linter::makePool(const Progress &progress) const {
  const unsigned workers = llvm::hardware_concurrency(request_.jobs).compute_thread_count();
  ParsePool pool(project_.environment(), cache_, request_.parserLimits(workers), progress);
  pool.usePrefixes(request_.shortcuts.prefixes);
  return pool;
}

llvm::Expected<Snapshot> Linter::snapshot(ParseJobs parseJobs, std::optional<Shard> shard) {
  const llvm::StringSet<> described(llvm::from_range, llvm::make_first_range(contracts_.rows));
  std::vector<ChosenFile> chosen = chooseFiles(project_, described);
  if (chosen.empty())
    return NothingToAnalyse::in(pathsOf(request_), project_.scope());
  chosen_.clear();
  for (const ChosenFile &file : chosen)
    if (file.round == 0)
      chosen_.push_back(file.path);
  if (shard)
    chosen = shard->shareOf(chosen, project_);
  Snapshot snapshot{.sources = Collector(project_, parseJobs).run(chosen, described),
                    .lineFilter = request_.lineFilter,
                    .rationsTemplates = request_.shortcuts.rationing};
  snapshot.settle();
  for (Source &source : snapshot.sources) {
    if (llvm::Error error = frontend::requireStandardLibrary(source.parsed.gaps.missingHeaders,
                                                             project_.environment().systemFolders))
      return error;
    addAdvice(source);
  }
  llvm::append_range(snapshot.contracts, llvm::make_second_range(contracts_.rows));
  snapshot.contractOrigins = contracts_.origins;
  addSettings(snapshot);
  snapshot.gaps = gapsOfProject(project_, contracts_, snapshot.reported);
  if (llvm::Error error = settings_->errors())
    return error;
  return snapshot;
}

void Linter::addAdvice(Source &source) const {
  frontend::Gaps &gaps = source.parsed.gaps;
  const std::string root = project_.rootOf(source.job.file);
  if (const auto macro = frontend::findBuildMacro(gaps.undefinedMacros, source.job.file, root))
    gaps.advice = llvm::formatv("{0}:{1} defines {2}, so add '-- -D{2}=VALUE'",
                                support::displayPath(macro->file), macro->line, macro->name);
}

void Linter::addVariants(Snapshot &snapshot, ParseJobs parseJobs) {
  std::deque<frontend::ParseJob> jobs;
  std::vector<std::pair<Source *, Variant>> wanted;
  for (const frontend::BuildOption &option : frontend::chooseBuildOptions(project_, chosen_))
    for (Source &source : snapshot.sources)
      if (source.parsed.failure.empty() && llvm::is_contained(option.sources, source.job.file)) {
        jobs.push_back(project_.jobWithOption(source.job, option.flags));
        wanted.emplace_back(&source, Variant{option.configuration, option.flags});
      }
  const auto addresses =
      llvm::to_vector_of<const frontend::ParseJob *>(llvm::make_pointer_range(jobs));
  for (auto [each, parsed] : llvm::zip_equal(wanted, parseJobs(addresses))) {
    each.second.parsed = std::move(parsed);
    each.first->variants.push_back(std::move(each.second));
  }
}

void Linter::addSettings(Snapshot &snapshot) {
  const frontend::Scope &scope = project_.scope();
  snapshot.asked = std::vector<ir::Name>(scope.files.begin(), scope.files.end());
  std::set<std::string> reported = scope.files;
  std::set<llvm::StringRef> folders;
  for (const auto &[job, round, parsed, variants] : snapshot.sources) {
    // The settings of files outside the scope count too: they can turn on a check whose findings
    // take precedence over another check's.
    folders.insert(llvm::sys::path::parent_path(job.file));
    if (scope.files.contains(job.file))
      for (const frontend::Input &source : parsed.sources)
        if (support::isInsideAny(source.path.text(), scope.roots))
          reported.insert(source.path.str());
  }
  for (const std::string &file : reported) {
    folders.insert(llvm::sys::path::parent_path(file));
    snapshot.reported.emplace_back(file);
    const bool isHeader =
        frontend::kindOf(file) == frontend::FileKind::Header || !scope.files.contains(file);
    if (isHeader && !scope.named.contains(file) && !settings_->forFile(file).reportsHeader(file))
      snapshot.hidden.emplace_back(file);
  }
  const bool usesTorch = torchFolderOf(snapshot, project_.environment()).has_value();
  for (const llvm::StringRef folder : folders) {
    const FolderSettings &local = settings_->forFolder(folder);
    snapshot.checks.push_back({ir::Name(folder), namesIn(local.enabled), namesIn(local.errors)});
    if (usesTorch)
      allowForPython(snapshot.checks.back());
  }
}

void Linter::allowForPython(FolderChecks &checks) {
  const frontend::PythonWrappers &wrappers =
      pythonPackages_.find(checks.folder.text(), project_.rootOf(checks.folder.str() + "/"));
  if (!wrappers.guard.empty() &&
      std::erase(checks.enabled, ir::Name(check_names::deviceGuard)) != 0)
    guardsInPython_.insert(wrappers.guard);
  checks.guardedOperators = {wrappers.guarded.begin(), wrappers.guarded.end()};
  checks.denseOperators = {wrappers.givenDenseTensors.begin(), wrappers.givenDenseTensors.end()};
}

void Linter::annotate(const Snapshot &snapshot, LintOutcome &outcome) {
  outcome.coverage.databases = project_.scope().databasePaths;
  llvm::append_range(outcome.coverage.databases, project_.setupScripts());
  outcome.coverage.guessedMacros = project_.guessedMacros();
  outcome.coverage.recipeMacros = project_.recipeMacros();
  outcome.coverage.bundledHeaders = project_.environment().toolkit.bundled;
  outcome.coverage.guardsInPython = guardsInPython_;
  outcome.coverage.torchFolder = torchFolderOf(snapshot, project_.environment());
  const std::string &first = snapshot.sources.empty() ? *project_.scope().files.begin()
                                                      : snapshot.sources.front().job.file;
  outcome.useColor = settings_->forFile(first).settings.useColor;
  if (request_.stats)
    outcome.statistics.count(project_, snapshot, outcome.coverage.unfinished);
}

} // namespace cutidy::tool
