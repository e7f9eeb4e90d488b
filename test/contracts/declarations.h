#pragma once

#include <llvm/ADT/StringRef.h>

#include <map>
#include <string>
#include <vector>

namespace cutidy::test {

/// The type of a parameter or a field.
struct Declared {
  std::string type; ///< Its last word before any `*`.
  int depth = 0;    ///< How many times it can be dereferenced. A reference counts.
  bool isConst = false;
};

using Prototype = std::vector<Declared>;

/// What a header declares, as far as its text shows.
struct Declarations {
  /// By name without suffixes. A method's name starts with its struct's.
  std::multimap<std::string, Prototype> functions;
  std::map<std::string, std::map<std::string, Declared>> structs;
};

void scanDeclarations(llvm::StringRef preprocessed, Declarations &into);

} // namespace cutidy::test
