#pragma once

#include <string>

namespace cutidy::test {

/// Lints a file of the source tree with one check. It must report the lines that end in
/// `// expect`, each once, and no others.
void checkMarkedLines(const std::string &path, const std::string &check);

std::string readSourceFile(const std::string &path);

} // namespace cutidy::test
