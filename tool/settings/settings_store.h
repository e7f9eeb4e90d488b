#pragma once

#include "tool/settings/settings.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Error.h>

#include <optional>
#include <set>
#include <string>

namespace cutidy::tool {

/// The settings that hold in one folder.
struct FolderSettings {
  Settings settings;
  llvm::StringSet<> enabled;
  llvm::StringSet<> errors; ///< The checks whose findings are errors.

  [[nodiscard]] bool reportsHeader(llvm::StringRef path) const;
};

/// Finds each folder's settings: the nearest `.cutidy`, or `config` if that is given, with the
/// command line merged over it.
class SettingsStore {
public:
  SettingsStore(std::optional<Settings> config, Settings commandLine)
      : config_(std::move(config)), commandLine_(std::move(commandLine)) {}

  const FolderSettings &forFolder(llvm::StringRef folder);
  const FolderSettings &forFile(llvm::StringRef file);

  /// The errors in the settings files read so far. A file with an error is treated as empty.
  llvm::Error errors() const;

private:
  const Settings &fromFiles(llvm::StringRef folder);

  std::optional<Settings> config_;
  Settings commandLine_;
  llvm::StringMap<Settings> fromFiles_;
  llvm::StringMap<FolderSettings> folders_;
  std::set<std::string> errors_;
};

} // namespace cutidy::tool
