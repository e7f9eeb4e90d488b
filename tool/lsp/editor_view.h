#pragma once

#include "report/finding.h"
#include "report/sources.h"
#include "tool/lsp/positions.h"

#include <llvm/ADT/StringMap.h>

#include <string>

namespace cutidy::tool::lsp {

/// What the editor has said of itself.
struct Client {
  bool showsRelatedLocations = false;
  bool showsMarkdown = false;
  /// Of the open files, by real path. An editor knows a file only by the URI that it gave.
  llvm::StringMap<std::string> uris;
};

/// Turns the linter's paths, lines and bytes into the editor's URIs and positions.
class EditorView {
public:
  explicit EditorView(const Client &client) : client_(client) {}

  [[nodiscard]] const Client &client() const { return client_; }
  [[nodiscard]] std::string uri(const std::string &path) const;

  /// Empty if it cannot be read.
  const report::SourceFile &source(const std::string &path);
  /// `offset` counts bytes of the text that was parsed.
  Range range(const std::string &path, std::size_t offset, std::size_t length);
  /// The name that starts there, with any operators before it; without a column, the whole line.
  Range range(const report::Location &location);
  std::size_t offset(const std::string &path, Position position);

private:
  const Client &client_;
  report::Sources sources_;
};

/// Text that JSON can hold and that cannot drive a terminal.
llvm::json::Value shown(llvm::StringRef text);

bool isWordCharacter(char character);

} // namespace cutidy::tool::lsp
