#include "report/text_format.h"

#include "support/paths.h"
#include "support/wording.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>
#include <map>

namespace cutidy::report {
namespace {

constexpr llvm::StringRef bold = "\033[1m";
constexpr llvm::StringRef red = "\033[1;31m";
constexpr llvm::StringRef green = "\033[1;32m";
constexpr llvm::StringRef magenta = "\033[1;35m";
constexpr llvm::StringRef cyan = "\033[1;36m";
constexpr llvm::StringRef plain = "\033[0m";

constexpr unsigned gutterWidth = 5;
/// How much of a line to show on each side of the caret. Generated code can have lines of
/// megabytes.
constexpr std::size_t bytesAroundCaret = 160;

std::string shown(llvm::StringRef source) {
  std::string spaced;
  for (const char character : source)
    spaced += character == '\t' ? llvm::StringRef("    ") : llvm::StringRef(&character, 1);
  return support::harmless(spaced);
}

/// The part of a line that is shown, on each side of byte `at`.
std::pair<std::string, std::string> shownAround(llvm::StringRef line, std::size_t at) {
  const llvm::StringRef before = line.take_front(at);
  const llvm::StringRef after = line.substr(at);
  return {
      (before.size() > bytesAroundCaret ? "..." : "") + shown(before.take_back(bytesAroundCaret)),
      shown(after.take_front(bytesAroundCaret)) + (after.size() > bytesAroundCaret ? "..." : "")};
}

unsigned widthOf(llvm::StringRef text) {
  const int width = llvm::sys::unicode::columnWidthUTF8(text);
  return width >= 0 ? width : text.size();
}

} // namespace

std::string formatLocation(const Location &location) {
  std::string text = support::harmless(support::displayPath(location.file));
  if (location.line != 0)
    text += ":" + std::to_string(location.line);
  if (location.line != 0 && location.column != 0)
    text += ":" + std::to_string(location.column);
  return text;
}

void TextWriter::write(const Finding &finding) {
  const bool isError = finding.severity == Severity::Error;
  writeHeading(finding.location, isError ? "error: " : "warning: ", isError ? red : magenta,
               finding.message + " [" + finding.check + "]");
  writeExcerpt(finding.location);
  writeFix(finding);
  const Location *quoted = &finding.location;
  for (const Note &note : finding.notes) {
    writeHeading(note.location, "note: ", cyan, note.message);
    if (note.location != *quoted)
      writeExcerpt(note.location);
    quoted = &note.location;
  }
}

void TextWriter::writeHeading(const Location &location, llvm::StringRef label,
                              llvm::StringRef style, llvm::StringRef message) {
  writeStyled(bold, (location.file.empty() ? "cutidy" : formatLocation(location)) + ": ");
  writeStyled(style, label);
  out_ << support::harmless(message) << '\n';
}

void TextWriter::writeExcerpt(const Location &location) {
  const SourceFile *file = sources_.find(location.file);
  if (file == nullptr || file->line(location.line).empty())
    return;
  const auto [before, after] =
      shownAround(file->line(location.line), std::max(location.column, 1U) - 1);
  const std::string number = std::to_string(location.line);
  out_ << llvm::right_justify(number, gutterWidth) << " | " << before << after << '\n';
  if (location.column == 0)
    return;
  out_.indent(std::max<unsigned>(gutterWidth, number.size())) << " | ";
  out_.indent(widthOf(before));
  writeStyled(green, "^");
  out_ << '\n';
}

// Shows each line that the fix changes, as it would then read.
void TextWriter::writeFix(const Finding &finding) {
  std::map<Location, std::vector<Edit>> editsByLine;
  for (const Edit &edit : finding.fix)
    if (const SourceFile *file = sources_.find(edit.file))
      editsByLine[{.file = edit.file, .line = file->lineAt(edit.offset)}].push_back(edit);

  for (auto &[place, edits] : editsByLine) {
    const SourceFile &file = *sources_.find(place.file);
    const unsigned start = file.lineStart(place.line);
    std::ranges::sort(edits);
    const unsigned lastLine = file.lineAt(edits.back().offset + edits.back().length);
    std::string text = file.source().text.substr(start, file.lineStart(lastLine) - start) +
                       file.line(lastLine).str();
    for (const Edit &edit : llvm::reverse(edits))
      text.replace(std::min<std::size_t>(edit.offset - start, text.size()), edit.length,
                   edit.replacement);
    // A fix that adds a line is shown on several.
    std::erase(text, '\r');
    std::size_t focus = edits.front().offset - start;
    for (const llvm::StringRef line : llvm::split(text, '\n')) {
      const auto [before, after] =
          shownAround(line, std::min(std::exchange(focus, 0), line.size()));
      writeStyled(green, "  fix");
      out_ << " | " << before << after;
      if (line.end() == text.data() + text.size() &&
          (place.file != finding.location.file || place.line != finding.location.line))
        out_ << "  (at " << formatLocation(place) << ")";
      out_ << '\n';
    }
  }
}

void TextWriter::writeStyled(llvm::StringRef style, llvm::StringRef text) {
  if (color_)
    out_ << style << text << plain;
  else
    out_ << text;
}

} // namespace cutidy::report
