#pragma once

#include "driver/analysis.h"

#include <string>
#include <vector>

namespace cutidy::driver {

/// One occurrence of a name in the source.
struct Mention {
  llvm::StringRef file;
  unsigned offset = 0;
  llvm::StringRef name;
};

/// Memory that a pointer can point to. Numbers are formulas, and empty where they are not known.
struct PointerTarget {
  std::string space;
  std::string bytes; ///< Of one row, if there are `rows`.
  std::string rows;
  std::string elements;
  std::string elementType;
  std::string offset; ///< Empty for zero too.
  bool isVariable = false;
  bool isOneOfSeveral = false; ///< `origin` is only an example of what the pointer is given.
  /// Its allocation or declaration, then the calls that led there.
  std::vector<report::Location> origin;
  report::Location release;

  bool operator==(const PointerTarget &) const = default;
};

struct PointerTargets {
  std::string expression; ///< The expression that ends in the name, such as `layer->weights`.
  std::vector<PointerTarget> targets;
};

/// What the analysis knows of the pointer there, on any path and from any caller. For a pointer
/// that a call sets, that is after the call; for a declaration, anywhere.
PointerTargets findPointerTargets(Analysis &analysis, const Mention &mention);

/// Describes the memory that `pointer` points to. Its memory space must be known.
PointerTarget describeTarget(const analysis::Value &pointer, const analysis::State &state);

} // namespace cutidy::driver
