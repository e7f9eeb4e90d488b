#include "tool/reporting/lint_report.h"

#include "frontend/project/scope.h"
#include "frontend/project/source_tree.h"
#include "support/paths.h"
#include "tool/cli/output_file.h"
#include "tool/lint/summary.h"
#include "tool/reporting/commits.h"
#include "tool/reporting/entries.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cutidy::tool {
namespace {

/// The repository that the user is in, even for a submodule's files. Else what holds all `roots`.
std::string commonRoot(const std::string &here, llvm::ArrayRef<std::string> roots) {
  const auto holdsAll = [&](llvm::StringRef folder) {
    return llvm::all_of(roots,
                        [&](const std::string &root) { return support::isInside(root, folder); });
  };
  if (roots.empty() || (llvm::sys::fs::exists(here + "/.git") && holdsAll(here)))
    return here;
  llvm::StringRef common = roots.front();
  while (!holdsAll(common))
    common = llvm::sys::path::parent_path(common);
  return common.str();
}

/// A path that is at fault is left for the lint to complain of.
void describeScope(const LintRequest &request, report::Document &document) {
  std::vector<std::string> paths = request.paths;
  if (paths.empty())
    paths = {"."};
  const auto resolve = [&] {
    return llvm::expectedToOptional(frontend::resolveScope(paths, "", /*findDatabase=*/false))
        .value_or(frontend::Scope());
  };
  frontend::Scope scope = resolve();
  if (scope.files.empty() && request.paths.empty() && !request.buildPath.empty()) {
    paths = {request.buildPath};
    scope = resolve();
  }
  document.root = commonRoot(document.root, scope.roots);

  std::set<std::string> covered;
  for (const std::string &path : paths)
    covered.insert(support::realPath(path));
  // A build folder stands for the projects that it compiles.
  for (const std::string &database : scope.databasePaths)
    if (covered.erase(database) + covered.erase(llvm::sys::path::parent_path(database).str()) != 0)
      covered.insert(scope.roots.begin(), scope.roots.end());
  document.paths.assign(covered.begin(), covered.end());

  SettingsStore settings = request.settings();
  std::set<const FolderSettings *> folders;
  for (const std::string &file : scope.files)
    if (const FolderSettings &local = settings.forFile(file); folders.insert(&local).second)
      for (const llvm::StringRef check : local.enabled.keys())
        document.checks.insert(check.str());
}

void addCoverage(const Coverage &coverage, report::Document &document) {
  document.totals.files = coverage.files;
  for (const auto &[file, reason] : coverage.failed)
    document.failed.push_back({{file}, reason});
  for (const std::string &error : coverage.flagErrors)
    document.partial.push_back({{}, "some compiler flags were lost: " + error});
  for (const auto &[file, gaps] : coverage.partial)
    document.partial.push_back({{file}, describe(gaps)});
  for (const checks::Unfinished &each : coverage.unfinished)
    document.partial.push_back({each.location, describe(each)});
  llvm::sort(document.partial);
}

} // namespace

void LintReport::addOptions(OptionParser &parser) {
  output.addOptions(parser);
  selection.addOptions(parser);
}

llvm::Error LintReport::prepare(const LintRequest &request) {
  if (llvm::Error error = validateOutput(output.path))
    return error;
  blank_ = newDocument();
  blank_.narrowed = !request.lineFilter.empty();
  if (!isPlain())
    describeScope(request, blank_);
  if (request.shard)
    blank_.shard = {request.shard->index, request.shard->count,
                    findCommit(blank_.root, "HEAD").value_or("")};
  return selection.prepare(blank_, output.path);
}

llvm::Expected<LintOutcome> LintReport::lint(const LintRequest &request) {
  llvm::Expected<LintOutcome> outcome = tool::lint(request);
  if (!outcome)
    return outcome;
  document = blank_;
  document.totals.silenced = outcome->silenced;
  addCoverage(outcome->coverage, document);
  addFindings(document, outcome->findings);
  if (llvm::Error error = selection.apply(document))
    return error;
  outcome->findings.clear();
  for (const report::Entry &entry : document.entries)
    outcome->findings.push_back(entry.finding);
  return outcome;
}

llvm::Error LintReport::write(const LintOutcome &outcome) {
  quoteSources(document);
  return output.write(document, outcome.useColor);
}

void LintReport::printSummary(const LintOutcome &outcome, const LintRequest &request) const {
  if (!request.quiet)
    selection.printSummary(document);
  tool::printSummary(outcome, request);
}

} // namespace cutidy::tool
