#include "tool/run/suppressions.h"

#include "report/glob_list.h"
#include "support/errors.h"
#include "tool/settings/settings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace cutidy::tool {

llvm::Error Suppressions::add(llvm::StringRef text, llvm::StringRef origin) {
  unsigned number = 0;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    ++number;
    if (line.trim().empty() || line.trim().starts_with("#"))
      continue;
    if (llvm::Error error = addRule(line))
      return support::failure(origin + ":" + llvm::Twine(number) + ": " +
                              llvm::toString(std::move(error)));
  }
  return llvm::Error::success();
}

llvm::Error Suppressions::addRule(llvm::StringRef line) {
  const auto [checks, text] = line.split(':');
  if (checks.trim().empty() || text.trim().empty())
    return support::failure("expected CHECKS:PATTERN, such as cuda-leak:*/third_party/*");
  if (llvm::Error error = validateGlobs(checks))
    return error;
  llvm::Expected<llvm::GlobPattern> pattern =
      llvm::GlobPattern::create(patternTexts_.emplace_back(text.trim()));
  if (!pattern)
    return pattern.takeError();
  rules_.push_back({checks.str(), std::move(*pattern)});
  return llvm::Error::success();
}

bool Suppressions::covers(const Diagnosis &diagnosis) const {
  return llvm::any_of(rules_, [&](const Rule &rule) {
    const auto matches = [&](llvm::StringRef name) {
      return rule.pattern.match(name) || rule.pattern.match(llvm::sys::path::filename(name));
    };
    return report::GlobList(rule.checks).contains(diagnosis.finding.check) &&
           llvm::any_of(diagnosis.stack, [&](const SourceFrame &frame) {
             return matches(frame.function) || matches(frame.location.file) ||
                    matches(frame.module);
           });
  });
}

} // namespace cutidy::tool
