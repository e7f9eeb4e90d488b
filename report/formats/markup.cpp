#include "report/formats/markup.h"

#include "support/wording.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace cutidy::report {
namespace {

using llvm::StringRef;

std::string fenceHtml(StringRef body) {
  std::string html = "<pre>";
  for (const StringRef line : llvm::split(body.rtrim('\n'), '\n'))
    html += escapeHtml(line) + "\n";
  return html + "</pre>\n";
}

std::string listHtml(StringRef block) {
  std::string html = "<ul>";
  for (const StringRef item : llvm::split(block.drop_front(2), "\n- "))
    html += "<li>" + inlineHtml(item) + "</li>";
  return html + "</ul>\n";
}

std::string tableHtml(StringRef block) {
  std::string html = "<table>";
  for (const StringRef row : llvm::split(block, '\n')) {
    if (row.starts_with("|-"))
      continue;
    const std::string tag = row.begin() == block.begin() ? "th>" : "td>";
    html += "<tr>";
    for (const StringRef cell : llvm::split(row.trim('|'), '|'))
      html += llvm::join_items("", "<", tag, inlineHtml(cell.trim()), "</", tag);
    html += "</tr>";
  }
  return html + "</table>\n";
}

std::string blockHtml(StringRef block) {
  if (block.starts_with("#"))
    return "<h4>" + inlineHtml(block.ltrim("# ")) + "</h4>\n";
  if (block.starts_with("- "))
    return listHtml(block);
  if (block.starts_with("|"))
    return tableHtml(block);
  return "<p>" + inlineHtml(block) + "</p>\n";
}

} // namespace

std::string escapeHtml(StringRef text) {
  std::string spaced;
  for (const char &character : text)
    spaced += character == '\t' ? StringRef("    ") : StringRef(&character, 1);
  std::string html;
  llvm::raw_string_ostream out(html);
  llvm::printHTMLEscaped(support::harmless(spaced), out);
  return html;
}

std::string inlineHtml(StringRef markdown) {
  const std::string line = escapeHtml(llvm::join(llvm::split(markdown, '\n'), " "));
  std::string html;
  bool isCode = false;
  for (const StringRef part : llvm::split(line, '`')) {
    html += isCode ? "<code>" + part.str() + "</code>" : part.str();
    isCode = !isCode;
  }
  return html;
}

std::string pageHtml(StringRef markdown) {
  std::string html;
  for (StringRef rest = markdown.trim(); !rest.empty(); rest = rest.ltrim('\n')) {
    const bool isFence = rest.starts_with("```");
    const auto [block, after] = isFence ? rest.split('\n').second.split("```") : rest.split("\n\n");
    html += isFence ? fenceHtml(block) : blockHtml(block);
    rest = after;
  }
  return html;
}

} // namespace cutidy::report
