#pragma once

#include "driver/record_store.h"
#include "frontend/project/python_wrappers.h"
#include "tool/lint/lint_request.h"
#include "tool/lint/outcome.h"
#include "tool/lint/project_contracts.h"
#include "tool/lint/snapshot.h"
#include "tool/parsing/parse_pool.h"

#include <memory>

namespace cutidy::tool {

/// Finds a request's files, settings and toolkit, and takes snapshots of them. A lint takes one;
/// the language server takes another after each edit.
class Linter {
public:
  /// The request must outlive the result.
  static llvm::Expected<std::unique_ptr<Linter>> prepare(const LintRequest &request);
  Linter(const LintRequest &request, std::unique_ptr<SettingsStore> settings, frontend::Scope scope,
         frontend::Environment environment, std::optional<Cache> cache);

  frontend::Project &project() { return project_; }
  driver::RecordStore &records() { return records_; }
  [[nodiscard]] ParsePool makePool(const Progress &progress) const;

  /// Chooses and parses the files. With `shard`, it parses only that shard's share.
  llvm::Expected<Snapshot> snapshot(ParseJobs parseJobs, std::optional<Shard> shard = std::nullopt);
  /// Parses sources again with each build option that reveals CUDA code. The editor does without,
  /// since it would wait for those parses after each edit.
  void addVariants(Snapshot &snapshot, ParseJobs parseJobs);
  /// Adds what a snapshot does not carry: where the flags came from, the colour setting, and the
  /// figures for `--stats`.
  void annotate(const Snapshot &snapshot, LintOutcome &outcome);

private:
  void addSettings(Snapshot &snapshot);
  void allowForPython(FolderChecks &checks);
  void addAdvice(Source &source) const;

  const LintRequest &request_;
  std::unique_ptr<SettingsStore> settings_;
  frontend::Project project_;
  std::optional<Cache> cache_;
  driver::RecordStore records_;
  ProjectContracts contracts_;
  std::vector<std::string> chosen_; ///< The last snapshot's files, with those of the other shards.
  frontend::PythonPackages pythonPackages_;
  std::set<std::string> guardsInPython_;
};

} // namespace cutidy::tool
