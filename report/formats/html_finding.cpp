#include "report/formats/html_finding.h"

#include "report/formats/markup.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace cutidy::report {
namespace {

using llvm::formatv;
using llvm::StringRef;

/// How much of a line to show around the highlight. Generated code can have lines of megabytes.
constexpr std::size_t bytesAroundMark = 200;

std::string startOf(StringRef text) {
  return escapeHtml(text.take_front(bytesAroundMark)) + (text.size() > bytesAroundMark ? "…" : "");
}

std::string endOf(StringRef text) {
  return (text.size() > bytesAroundMark ? "…" : "") + escapeHtml(text.take_back(bytesAroundMark));
}

std::string element(StringRef tag, StringRef text) {
  return text.empty() ? "" : formatv("<{0}>{1}</{0}>", tag, startOf(text)).str();
}

std::string row(StringRef style, const std::string &gutter, const std::string &html) {
  return formatv(R"(<span class="{0}" data-n="{1}">{2}</span>)", style, gutter, html);
}

std::string listing(const std::string &rows) {
  return rows.empty() ? "" : R"(<pre class="source"><code>)" + rows + "</code></pre>\n";
}

std::string excerpt(const Document &document, const Location &at, unsigned neighbours) {
  if (document.line(at.file, at.line) == nullptr)
    return "";
  std::string rows;
  for (unsigned number = std::max(at.line, neighbours + 1) - neighbours;
       number <= at.line + neighbours; ++number) {
    const std::string *quoted = document.line(at.file, number);
    if (quoted == nullptr)
      continue;
    const StringRef line = *quoted;
    const StringRef mark = pointedAt(line, at.column);
    const std::size_t start = mark.begin() - line.begin();
    rows += number != at.line ? row("line", std::to_string(number), startOf(line))
                              : row("line here", std::to_string(number),
                                    endOf(line.take_front(start)) + element("mark", mark) +
                                        startOf(line.substr(start + mark.size())));
  }
  return listing(rows);
}

/// Two rows that show a line before and after `changes`. Each change must start on the line where
/// the previous one ends.
std::string changedRows(const Document &document, llvm::ArrayRef<const Change *> changes) {
  const std::string &file = changes.front()->begin.file;
  const auto lineOf = [&](unsigned number) -> StringRef {
    const std::string *line = document.line(file, number);
    return line != nullptr ? StringRef(*line) : "";
  };
  std::string before;
  std::string after;
  std::size_t done = 0;
  for (const Change *change : changes) {
    const std::size_t at = change->begin.column - 1;
    std::string old;
    for (unsigned number = change->begin.line; number <= change->endLine; ++number) {
      const std::size_t end = number == change->endLine ? change->endColumn - 1 : StringRef::npos;
      old += number == change->begin.line ? lineOf(number).slice(at, end).str()
                                          : " " + lineOf(number).take_front(end).ltrim().str();
    }
    const std::string kept = endOf(lineOf(change->begin.line).slice(done, at));
    before += kept + element("del", old);
    after += kept + element("ins", llvm::join(llvm::split(change->replacement, '\n'), " "));
    done = change->endColumn - 1;
  }
  const std::string rest = startOf(lineOf(changes.back()->endLine).substr(done));
  return row("line", std::to_string(changes.front()->begin.line) + " −", before + rest) +
         row("line", "+", after + rest);
}

std::string fixHtml(const Document &document, const Entry &entry) {
  auto changes = llvm::to_vector(llvm::make_pointer_range(entry.changes));
  std::ranges::sort(changes, {}, &Change::begin);
  std::string html;
  for (llvm::ArrayRef<const Change *> rest = changes; !rest.empty();) {
    const std::string &file = rest.front()->begin.file;
    std::size_t count = 1;
    while (count < rest.size() && rest[count]->begin.file == file &&
           rest[count]->begin.line == rest[count - 1]->endLine)
      ++count;
    if (file != entry.finding.location.file)
      html += R"(<p class="place">)" + escapeHtml(document.relative(file)) + "</p>";
    html += listing(changedRows(document, rest.take_front(count)));
    rest = rest.drop_front(count);
  }
  return html.empty() ? "" : "<h5>Fix</h5>\n" + html;
}

std::string placeHtml(const Document &document, const Location &location) {
  return R"( <span class="place">)" + escapeHtml(document.place(location)) + "</span>";
}

std::string storyHtml(const Document &document, const Finding &finding) {
  std::string html;
  const Location *quoted = &finding.location;
  for (const Note &note : finding.notes) {
    html += "<li><p>" + escapeHtml(note.message) + placeHtml(document, note.location) + "</p>\n" +
            (note.location != *quoted ? excerpt(document, note.location, 0) : "") + "</li>\n";
    quoted = &note.location;
  }
  return html.empty() ? "" : "<h5>How it happens</h5>\n<ol class=\"story\">\n" + html + "</ol>\n";
}

std::string verdictHtml(const Document &document, const Entry &entry) {
  if (!entry.verdict)
    return "";
  const Note &reason = entry.verdict->reason;
  const Location &own = entry.finding.location;
  const bool isElsewhere = reason.location.file != own.file || reason.location.line != own.line;
  return "<h5>At run time</h5>\n<p>" + badgeHtml(entry.verdict->name) + " " +
         escapeHtml(reason.message) + (isElsewhere ? placeHtml(document, reason.location) : "") +
         "</p>\n" + (isElsewhere ? excerpt(document, reason.location, 0) : "");
}

} // namespace

std::string badgeHtml(StringRef name) {
  return formatv(R"(<span class="badge" data-kind="{0}">{0}</span>)", escapeHtml(name));
}

std::string findingHtml(const Document &document, const Entry &entry, const std::string &id) {
  const Finding &finding = entry.finding;
  std::string labels = badgeHtml(nameOf(finding.severity));
  if (entry.verdict)
    labels += badgeHtml(entry.verdict->name);
  if (entry.occurrences > 1)
    labels += badgeHtml(std::to_string(entry.occurrences) + " times");
  return formatv(R"(<article id="{0}"><header><a class="place" href="#{0}">{1}</a>{2}</header>)"
                 "\n<p class=\"message\">{3}</p>\n",
                 id, escapeHtml(document.place(finding.location)), labels,
                 escapeHtml(finding.message))
             .str() +
         excerpt(document, finding.location, quotedNeighbours) + storyHtml(document, finding) +
         fixHtml(document, entry) + verdictHtml(document, entry) + "</article>\n";
}

} // namespace cutidy::report
