#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace cutidy::report {

/// Escapes one line of untrusted text for use in an element or a quoted attribute.
std::string escapeHtml(llvm::StringRef text);

/// Converts a line of Markdown to HTML. Only `code` spans are styled.
std::string inlineHtml(llvm::StringRef markdown);

/// Converts the Markdown that the checks' pages use to HTML: headings, paragraphs, lists, tables
/// and code fences.
std::string pageHtml(llvm::StringRef markdown);

} // namespace cutidy::report
