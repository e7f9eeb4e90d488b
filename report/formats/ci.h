#pragma once

#include "report/document.h"

namespace cutidy::report {

/// Workflow commands, which GitHub Actions turns into annotations.
std::string formatGithub(const Document &document);

/// GitLab's Code Quality report.
std::string formatGitlab(const Document &document);

} // namespace cutidy::report
