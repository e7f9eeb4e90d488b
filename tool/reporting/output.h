#pragma once

#include "report/document.h"
#include "tool/base/option_parser.h"

#include <llvm/Support/Error.h>

#include <cstdint>

namespace cutidy::tool {

enum class Format : std::uint8_t { Text, Sarif, Json, Gitlab, Github, Html };

/// How and where a verb writes its findings.
struct Output {
  Format format = Format::Text;
  std::string path = "-"; ///< "-" is standard output, and "" is standard error.

  /// Declares `--format` and `-o`, which write to this object.
  void addOptions(OptionParser &parser);

  /// `useColor` is the user's choice, if there is one.
  llvm::Error write(const report::Document &document, std::optional<bool> useColor) const;
};

} // namespace cutidy::tool
