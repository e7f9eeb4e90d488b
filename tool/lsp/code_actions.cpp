#include "tool/lsp/code_actions.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace cutidy::tool::lsp {
namespace {

namespace json = llvm::json;

// In two parts, or clang-tidy would take this file's strings for markers of its own.
const std::string keyword = std::string("NO") + "LINT";

json::Object action(llvm::StringRef title, const std::set<report::Edit> &edits, EditorView &view) {
  json::Object changes;
  for (const report::Edit &edit : edits)
    changes.try_emplace(view.uri(edit.file), json::Array())
        .first->second.getAsArray()
        ->push_back(json::Object{{"range", view.range(edit.file, edit.offset, edit.length)},
                                 {"newText", json::isUTF8(edit.replacement)
                                                 ? edit.replacement
                                                 : json::fixUTF8(edit.replacement)}});
  return json::Object{{"title", shown(title)},
                      {"kind", "quickfix"},
                      {"edit", json::Object{{"changes", std::move(changes)}}}};
}

std::string titleOf(const std::set<report::Edit> &edits, const std::string &check,
                    EditorView &view) {
  constexpr std::size_t longest = 100;
  std::vector<std::string> steps;
  for (const report::Edit &edit : edits) {
    const std::string old = llvm::StringRef(view.source(edit.file).source().text)
                                .substr(edit.offset, edit.length)
                                .str();
    if (old.empty())
      steps.push_back("insert '" + edit.replacement + "'");
    else if (edit.replacement.empty())
      steps.push_back("remove '" + old + "'");
    else
      steps.push_back("change '" + old + "' to '" + edit.replacement + "'");
  }
  std::string title = llvm::join(steps, ", ");
  if (title.size() > longest || title.find('\n') != std::string::npos)
    return "Apply the fix for " + check;
  title.front() = llvm::toUpper(title.front());
  return title;
}

report::Edit silencingEdit(const report::Finding &finding, const report::SourceFile &file) {
  const report::Location &at = finding.location;
  const llvm::StringRef line = file.line(at.line).rtrim();
  const auto insert = [&](std::size_t column, std::string text) {
    return report::Edit{.file = at.file,
                        .offset = static_cast<unsigned>(file.lineStart(at.line) + column),
                        .replacement = std::move(text)};
  };

  if (const std::size_t list = line.find(keyword + "("); list != llvm::StringRef::npos)
    if (const std::size_t end = line.find(')', list); end != llvm::StringRef::npos)
      return insert(end, ", " + finding.check);
  const std::string marker = keyword + "(" + finding.check + ")";
  // Use an inline comment where the line may end inside a macro definition or a raw string.
  if (line.ends_with("\\") || line.contains("R\""))
    return insert(std::max(at.column, 1U) - 1, "/* " + marker + " */ ");
  return insert(line.size(), " // " + marker);
}

} // namespace

json::Array codeActions(const report::Finding &finding, EditorView &view) {
  json::Array actions;
  if (!finding.fix.empty()) {
    const std::set<report::Edit> edits(finding.fix.begin(), finding.fix.end());
    json::Object fix = action(titleOf(edits, finding.check, view), edits, view);
    fix["isPreferred"] = true;
    actions.push_back(std::move(fix));
  }
  actions.push_back(action("Silence " + finding.check + " on this line with " + keyword,
                           {silencingEdit(finding, view.source(finding.location.file))}, view));
  return actions;
}

} // namespace cutidy::tool::lsp
