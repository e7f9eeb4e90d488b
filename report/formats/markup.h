#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace cutidy::report {

/// One line of anyone's text, safe in an element or a quoted attribute.
std::string escapeHtml(llvm::StringRef text);

/// A line of Markdown, of which only `code` is styled.
std::string inlineHtml(llvm::StringRef markdown);

/// As much of Markdown as the checks' pages use: headings, paragraphs, lists, tables and fences.
std::string pageHtml(llvm::StringRef markdown);

} // namespace cutidy::report
