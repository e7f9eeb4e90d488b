#include "tool/cache/stored_findings.h"

#include "analysis/ir/archive.h"
#include "support/files.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MemoryBuffer.h>

namespace cutidy::tool {

StoredFindings::StoredFindings(Cache cache, const ParsedProgram &program,
                               const checks::LintOptions &options, const frontend::Scope &scope,
                               SettingsStore &settings)
    : cache_(std::move(cache)) {
  // Any part of this program can change a finding.
  const auto self = llvm::MemoryBuffer::getFile("/proc/self/exe", /*IsText=*/false,
                                                /*RequiresNullTerminator=*/false);
  if (!self)
    return;
  ir::Writer description;
  description.write(support::digest((*self)->getBuffer()));

  llvm::DenseMap<const FolderSettings *, std::uint64_t> digests;
  const auto describe = [&](const std::string &file) {
    const auto [entry, isNew] = digests.try_emplace(&settings.forFile(file));
    if (isNew)
      entry->second = support::digest(formatSettings(entry->first->settings));
    description.write(entry->second);
    description.write(options.isReported(file));
  };
  // These also give the contracts.
  for (const std::string &file : scope.files) {
    description.write(file);
    describe(file);
  }
  llvm::DenseSet<ir::Name> seen;
  for (const frontend::ParsedFile &parsed : llvm::make_second_range(program.files)) {
    description.write(parsed.digest);
    for (const frontend::Input &source : parsed.sources)
      if (seen.insert(source.path).second && options.isReported(source.path.text()))
        describe(source.path.str());
      else
        description.write(0);
  }
  // A file outside the scope can turn on a check, whose findings displace others.
  for (const ir::Unit &unit : program.units)
    describe(unit.file.str());
  key_ = Cache::keyFor("findings " + description.take());
}

std::optional<checks::LintResult> StoredFindings::load() const {
  const std::optional<std::string> bytes = key_.empty() ? std::nullopt : cache_.load(key_);
  return bytes ? ir::deserialise<checks::LintResult>(*bytes) : std::nullopt;
}

void StoredFindings::store(const checks::LintResult &result) const {
  if (!key_.empty())
    cache_.store(key_, ir::serialise(result));
}

} // namespace cutidy::tool
