#include "frontend/project/ignored_folders.h"

#include "support/paths.h"
#include "support/source_text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <fcntl.h>
#include <fnmatch.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

namespace cutidy::frontend {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

bool isRepository(llvm::StringRef folder) {
  return fs::exists(support::joinPath(folder, ".git"));
}

/// Empty if the folder is in none.
llvm::StringRef repositoryOf(llvm::StringRef folder) {
  while (!folder.empty() && !isRepository(folder))
    folder = path::parent_path(folder);
  return folder;
}

llvm::StringRef below(llvm::StringRef outer, llvm::StringRef inner) {
  return inner.drop_front(outer.size()).ltrim('/');
}

/// Each ends with a zero byte. Nothing if git is missing or refuses the repository.
std::string trackedFiles(const std::string &repository) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0)
    return "";
  posix_spawn_file_actions_t streams{};
  ::posix_spawn_file_actions_init(&streams);
  ::posix_spawn_file_actions_adddup2(&streams, ends[1], STDOUT_FILENO);
  ::posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  // A repository's settings can name a monitor to run, and linting runs nothing of the project's.
  std::vector<std::string> words = {
      "git", "-C", repository, "-c", "core.fsmonitor=", "ls-files", "-z"};
  std::vector<char *> arguments(words.size() + 1);
  llvm::transform(words, arguments.begin(), [](std::string &word) { return word.data(); });
  pid_t git = 0;
  const bool started =
      ::posix_spawnp(&git, "git", &streams, nullptr, arguments.data(), environ) == 0;
  ::posix_spawn_file_actions_destroy(&streams);
  ::close(ends[1]);
  llvm::SmallString<0> names;
  llvm::consumeError(fs::readNativeFileToEOF(ends[0], names));
  ::close(ends[0]);
  if (started)
    ::waitpid(git, nullptr, 0);
  return names.str().str();
}

} // namespace

bool IgnoredFolders::Pattern::matches(llvm::StringRef relative) const {
  const auto names = llvm::to_vector_of<std::string>(llvm::split(relative, '/'));
  // Element n: whether the parts so far match the first n names.
  std::vector<bool> matched(names.size() + 1);
  matched[0] = true;
  for (const std::string &part : parts) {
    std::vector<bool> next(matched.size());
    for (std::size_t count = 0; count < next.size(); ++count)
      next[count] = part == "**" ? matched[count] || (count > 0 && next[count - 1])
                                 : count > 0 && matched[count - 1] &&
                                       ::fnmatch(part.c_str(), names[count - 1].c_str(), 0) == 0;
    matched = std::move(next);
  }
  return matched.back();
}

IgnoredFolders::IgnoredFolders(std::string top) : highest_(repositoryOf(top)) {
  bool isIgnored = highest_.empty();
  for (llvm::StringRef above = top; !isIgnored && above != highest_;
       above = path::parent_path(above))
    isIgnored = isMatched(above);
  if (isIgnored)
    highest_ = std::move(top);
}

bool IgnoredFolders::contains(llvm::StringRef folder) {
  return isMatched(folder) && !isTracked(folder);
}

std::vector<IgnoredFolders::Pattern> IgnoredFolders::parse(llvm::StringRef text) {
  std::vector<Pattern> patterns;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    line = line.rtrim('\r');
    while (line.ends_with(" ") && !line.ends_with("\\ "))
      line = line.drop_back();
    if (line.empty() || line.starts_with("#"))
      continue;
    Pattern &pattern = patterns.emplace_back();
    pattern.negated = line.consume_front("!");
    pattern.foldersOnly = line.consume_back("/");
    if (!line.contains('/'))
      pattern.parts.emplace_back("**");
    line.consume_front("/");
    for (const llvm::StringRef part : llvm::split(line, '/'))
      pattern.parts.push_back(part.str());
    // `out/**` is what lies inside `out`, not `out` itself.
    if (pattern.parts.back() == "**")
      pattern.parts.emplace_back("*");
  }
  return patterns;
}

const std::vector<IgnoredFolders::Pattern> &IgnoredFolders::patternsIn(llvm::StringRef folder) {
  const auto [entry, isNew] = patterns_.try_emplace(folder);
  if (const std::string file = support::joinPath(folder, ".gitignore");
      isNew && fs::is_regular_file(file))
    if (const auto source = llvm::expectedToOptional(support::readSource(file)))
      entry->second = parse(source->text);
  return entry->second;
}

bool IgnoredFolders::isMatched(llvm::StringRef folder) {
  // `out/*`, or `*` in the folder's own file, leaves the folder and ignores all that is in it. A
  // name that nobody would list stands for that, unless some pattern makes an exception.
  const std::string anything = support::joinPath(folder, "\t\t\t\t\t\t\t\t");
  bool hasException = false;
  bool ignoresAll = false;
  for (llvm::StringRef above = folder; support::isInside(above, highest_);
       above = path::parent_path(above)) {
    for (const Pattern &pattern : llvm::reverse(patternsIn(above))) {
      if (above != folder && pattern.matches(below(above, folder)))
        return !pattern.negated || ignoresAll;
      hasException |= pattern.negated && !llvm::StringRef(pattern.parts.back()).starts_with(".");
      ignoresAll |= !hasException && !pattern.negated && !pattern.foldersOnly &&
                    pattern.matches(below(above, anything));
    }
    if (above != folder && isRepository(above))
      break;
  }
  return ignoresAll;
}

bool IgnoredFolders::isTracked(llvm::StringRef folder) {
  const llvm::StringRef repository = repositoryOf(path::parent_path(folder));
  if (repository.empty())
    return false;
  const auto [entry, isNew] = tracked_.try_emplace(repository);
  if (isNew) {
    const std::string files = trackedFiles(repository.str());
    // A hidden file, such as `.gitkeep`, only keeps an ignored folder in being.
    for (llvm::StringRef name : llvm::split(files, '\0'))
      if (!path::filename(name).starts_with("."))
        while (!name.empty() && entry->second.insert(name).second)
          name = path::parent_path(name);
  }
  return entry->second.contains(below(repository, folder));
}

} // namespace cutidy::frontend
