#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace cutidy::test {

/// For each qualified name, what is declared of it, in a form that does not depend on the spelling:
/// signatures, default arguments, values, bases and layouts. Of templates it has only the names and
/// the numbers of arguments.
using Declarations = std::map<std::string, std::set<std::string>>;

struct Parsed {
  Declarations declarations;
  std::string errors;
};

/// Parses `source` as CUDA, and describes what is public in the files whose path has `within` in
/// it. Function bodies in system headers are skipped.
Parsed parseDeclarations(const std::string &source, const std::vector<std::string> &flags,
                         const std::string &within);

} // namespace cutidy::test
