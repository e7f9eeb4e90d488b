#pragma once

#include "report/sources.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/JSON.h>

#include <optional>
#include <string>

/// How LSP names files and places in them.
namespace cutidy::tool::lsp {

struct Position {
  int line = 0;      ///< From 0.
  int character = 0; ///< From 0, in UTF-16 code units.

  auto operator<=>(const Position &) const = default;
};

struct Range {
  Position start;
  Position end;
};

llvm::json::Value toJSON(const Position &position);
llvm::json::Value toJSON(const Range &range);
bool fromJSON(const llvm::json::Value &value, Position &position, llvm::json::Path path);
bool fromJSON(const llvm::json::Value &value, Range &range, llvm::json::Path path);

/// Converts a byte offset to a position. A byte that is not UTF-8 counts as one character, as an
/// editor shows it.
Position positionAt(const report::SourceFile &file, std::size_t offset);
/// Converts a position to a byte offset, clamping it to the end of its line or of the file.
std::size_t offsetAt(const report::SourceFile &file, Position position);

std::string uriOf(llvm::StringRef path);
/// The path of a local `file:` URI; empty for any other URI.
std::optional<std::string> pathOf(llvm::StringRef uri);

} // namespace cutidy::tool::lsp
