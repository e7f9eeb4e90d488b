#include "tool/settings/settings_store.h"

#include "checks/catalogue.h"
#include "report/glob_list.h"
#include "support/errors.h"
#include "support/paths.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace cutidy::tool {

bool FolderSettings::reportsHeader(llvm::StringRef path) const {
  const auto matches = [&](const std::string &pattern) {
    return !pattern.empty() && llvm::Regex(pattern).match(path);
  };
  return matches(settings.headerFilter.value_or(".*")) &&
         !matches(settings.excludeHeaderFilter.value_or(""));
}

const FolderSettings &SettingsStore::forFolder(llvm::StringRef folder) {
  const auto [entry, isNew] = folders_.try_emplace(folder);
  FolderSettings &result = entry->second;
  if (!isNew)
    return result;
  if (!config_ || config_->inheritsParent)
    result.settings = fromFiles(folder);
  if (config_)
    result.settings.overlay(*config_);
  result.settings.overlay(commandLine_);

  const report::GlobList enabled(result.settings.checks);
  const report::GlobList errors(result.settings.warningsAsErrors);
  for (const checks::Description &check : checks::catalogue()) {
    if (enabled.contains(check.name, check.onByDefault))
      result.enabled.insert(check.name);
    if (errors.contains(check.name))
      result.errors.insert(check.name);
  }
  return result;
}

const FolderSettings &SettingsStore::forFile(llvm::StringRef file) {
  return forFolder(llvm::sys::path::parent_path(file));
}

const Settings &SettingsStore::fromFiles(llvm::StringRef folder) {
  const auto [entry, isNew] = fromFiles_.try_emplace(folder);
  Settings &result = entry->second;
  if (!isNew || folder.empty())
    return result;
  Settings own{.inheritsParent = true};
  if (const std::string path = support::joinPath(folder, ".cutidy");
      llvm::sys::fs::is_regular_file(path))
    if (llvm::Error error = readSettings(path).moveInto(own))
      errors_.insert(llvm::toString(std::move(error)));
  if (own.inheritsParent)
    result = fromFiles(llvm::sys::path::parent_path(folder));
  result.overlay(own);
  return result;
}

llvm::Error SettingsStore::errors() const {
  llvm::Error all = llvm::Error::success();
  for (const std::string &message : errors_)
    all = llvm::joinErrors(std::move(all), support::failure(message));
  return all;
}

} // namespace cutidy::tool
