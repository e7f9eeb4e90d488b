#pragma once

#include "checks/lint.h"
#include "tool/cache/cache.h"
#include "tool/lint/file_selection.h"
#include "tool/settings/settings_store.h"

#include <optional>

namespace cutidy::tool {

/// The result of analysing one exact program with one set of settings.
class StoredFindings {
public:
  StoredFindings(Cache cache, const ParsedProgram &program, const checks::LintOptions &options,
                 const frontend::Scope &scope, SettingsStore &settings);

  [[nodiscard]] std::optional<checks::LintResult> load() const;
  void store(const checks::LintResult &result) const;

private:
  Cache cache_;
  std::string key_; ///< Empty if the result cannot be named.
};

} // namespace cutidy::tool
