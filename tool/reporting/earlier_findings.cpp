#include "tool/reporting/earlier_findings.h"

#include "frontend/project/source_tree.h"
#include "support/paths.h"
#include "support/unsaved.h"
#include "tool/lint/snapshot_lint.h"
#include "tool/reporting/entries.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::tool {

using frontend::FileKind;

namespace {

/// Adds a deleted source back to the snapshot, with the flags of the nearest remaining source.
void restore(const std::string &file, Snapshot &snapshot) {
  const FileKind kind = frontend::kindOf(file);
  if (kind == FileKind::Header || kind == FileKind::Other || snapshot.sources.empty())
    return;
  frontend::ParseJob job =
      std::ranges::min_element(snapshot.sources, {}, [&](const Source &source) {
        return std::pair(support::pathDistance(file, source.job.file),
                         frontend::kindOf(source.job.file) != kind);
      })->job;
  job.file = file;
  job.earlyHeaders.clear();
  if (kind == FileKind::Cuda)
    job.language = frontend::Language::Cuda;
  else
    job.language = kind == FileKind::C ? frontend::Language::C : frontend::Language::Cxx;
  snapshot.sources.push_back({.job = std::move(job)});
}

} // namespace

llvm::Expected<std::optional<report::Baseline>> earlierFindings(const Replay &replay,
                                                                ChangedLines &changes) {
  const std::vector<std::string> deleted = changes.deleted();
  llvm::StringSet<> read;
  for (const Source &source : replay.snapshot.sources)
    for (const frontend::Input &input : source.parsed.sources)
      read.insert(input.path.text());
  for (const std::string &file : deleted)
    if (frontend::kindOf(file) != FileKind::Other)
      read.insert(file);
  std::map<std::string, std::string> texts;
  if (llvm::Error error =
          changes.addOldTexts([&](llvm::StringRef path) { return read.contains(path); }, texts))
    return error;
  if (texts.empty())
    return std::nullopt;

  Snapshot earlier = replay.snapshot;
  for (const std::string &file : deleted)
    restore(file, earlier);
  const auto differs = [&](const frontend::Input &input) {
    return texts.contains(input.path.str());
  };
  std::vector<Source *> stale;
  std::vector<const frontend::ParseJob *> jobs;
  for (Source &source : earlier.sources) {
    if (!texts.contains(source.job.file) && llvm::none_of(source.parsed.sources, differs))
      continue;
    source.job.opening.clear(); // It was derived from the current text, not the old one.
    stale.push_back(&source);
    jobs.push_back(&source.job);
  }

  const support::TextOverlay overlay(std::move(texts));
  const Progress silent(false);
  llvm::Expected<ParsePool> pool = replay.makePool(silent);
  if (!pool)
    return pool.takeError();
  pool->keepApart("earlier");
  for (auto [source, parsed] : llvm::zip_equal(stale, pool->parse(jobs)))
    source->parsed = std::move(parsed);
  earlier.settle();

  report::Document document;
  addFindings(document, SnapshotLint(earlier, replay.records, replay.jobs).outcome().findings);
  replay.records.save();
  report::Baseline baseline;
  baseline.add(document.entries);
  return baseline;
}

} // namespace cutidy::tool
