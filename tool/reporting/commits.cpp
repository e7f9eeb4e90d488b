#include "tool/reporting/commits.h"

#include "support/errors.h"
#include "support/git.h"

namespace cutidy::tool {
namespace {

using llvm::StringRef;

std::optional<std::string> answer(StringRef folder, llvm::ArrayRef<StringRef> arguments) {
  const std::optional<std::string> output =
      llvm::expectedToOptional(support::git(folder, arguments));
  return output ? std::optional(StringRef(*output).trim().str()) : std::nullopt;
}

} // namespace

std::optional<std::string> findCommit(StringRef folder, StringRef name) {
  if (name.starts_with("-"))
    return std::nullopt;
  return answer(folder, {"rev-parse", "--quiet", "--verify", name.str() + "^{commit}"});
}

llvm::Expected<std::string> findMergeBase(StringRef folder, StringRef ref) {
  const std::optional<std::string> commit = findCommit(folder, ref);
  if (commit)
    if (std::optional<std::string> base = answer(folder, {"merge-base", *commit, "HEAD"}))
      return std::move(*base);

  const std::string problem = commit ? "'" + ref.str() + "' and HEAD have no commit in common"
                                     : "git knows no commit '" + ref.str() + "'";
  if (!commit && findCommit(folder, "origin/" + ref.str()))
    return support::failure(problem + "; did you mean 'origin/" + ref + "'?");
  if (answer(folder, {"rev-parse", "--is-shallow-repository"}) != "true")
    return support::failure(problem);
  return support::failure(
      problem + " in this shallow clone. Fetch the history with `git fetch --unshallow origin " +
      "'+refs/heads/*:refs/remotes/origin/*'`, or clone it all: `fetch-depth: 0` for GitHub's " +
      "checkout action, `GIT_DEPTH: 0` in GitLab");
}

} // namespace cutidy::tool
