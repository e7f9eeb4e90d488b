#include "frontend/project/python_guards.h"

#include "frontend/project/source_tree.h"
#include "support/paths.h"
#include "support/source_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace cutidy::frontend {
namespace {

/// The line of the first guard, or 0. A bare `set_device(rank)` only starts a script on its GPU.
unsigned lineOfGuard(llvm::StringRef text) {
  static const llvm::Regex guard(R"(with torch\.cuda\.(device_of\(|device\(.*device))"
                                 R"(|torch\.cuda\.set_device\([A-Za-z_0-9]+\.(get_)?device)");
  unsigned number = 0;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    ++number;
    if (const llvm::StringRef code = line.split('#').first;
        code.contains("torch.cuda.") && guard.match(code) && !code.contains("args."))
      return number;
  }
  return 0;
}

std::optional<PythonGuards::Guard> findIn(const std::string &package) {
  constexpr std::size_t mostFiles = 20'000;
  static const llvm::Regex isNoWrapper("(^|/)(test|bench|example|demo|doc|tutorial)");
  for (const std::string &file : listFiles(package, mostFiles).files) {
    if (!file.ends_with(".py") || isNoWrapper.match(llvm::StringRef(file).substr(package.size())))
      continue;
    if (const auto source = llvm::expectedToOptional(support::readSource(file)))
      if (const unsigned line = lineOfGuard(source->text); line != 0)
        return PythonGuards::Guard{file, line};
  }
  return std::nullopt;
}

} // namespace

const std::optional<PythonGuards::Guard> &PythonGuards::find(llvm::StringRef folder,
                                                             llvm::StringRef root) {
  const auto isPackage = [](llvm::StringRef each) {
    return llvm::sys::fs::exists(each + "/setup.py") ||
           llvm::sys::fs::exists(each + "/pyproject.toml");
  };
  while (folder != root && support::isInside(folder, root) && !isPackage(folder))
    folder = llvm::sys::path::parent_path(folder);
  const auto [entry, isNew] = packages_.try_emplace(folder);
  if (isNew)
    entry->second = findIn(folder.str());
  return entry->second;
}

} // namespace cutidy::frontend
