#include "tool/reporting/changed_lines.h"

#include "support/git.h"
#include "support/paths.h"
#include "tool/reporting/commits.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace cutidy::tool {
namespace {

using llvm::StringRef;

constexpr StringRef submoduleMode = "160000";

StringRef takeField(StringRef &rest) {
  const auto [field, after] = rest.split('\0');
  rest = after;
  return field;
}

/// The numbers of the lines that a patch adds. It counts lines and does not rely on the hunk
/// headers' ranges, since the user's git settings can add context lines to a hunk.
std::set<unsigned> addedLines(StringRef patch) {
  std::set<unsigned> lines;
  unsigned number = 0;
  for (const StringRef line : llvm::split(patch, '\n')) {
    if (line.starts_with("diff "))
      number = 0;
    else if (line.starts_with("@@ "))
      line.split('+').second.consumeInteger(10, number);
    else if (number != 0 && line.starts_with("+"))
      lines.insert(number++);
    else if (number != 0 && (line.empty() || line.starts_with(" ")))
      ++number;
  }
  return lines;
}

} // namespace

llvm::Expected<ChangedLines> ChangedLines::since(std::string top, std::string commit) {
  std::string tracked;
  std::string untracked;
  if (llvm::Error error = support::git(top, {"diff", "--raw", "-z", "--no-abbrev", "--find-renames",
                                             "--ignore-submodules=none", commit, "--"})
                              .moveInto(tracked))
    return error;
  if (llvm::Error error = support::git(top, {"ls-files", "-z", "--others", "--exclude-standard"})
                              .moveInto(untracked))
    return error;

  ChangedLines changes;
  // Each record is ":OLD-MODE NEW-MODE OLD-HASH NEW-HASH STATUS", a path, and for a rename another.
  for (StringRef rest = tracked; !rest.empty();) {
    llvm::SmallVector<StringRef> fields;
    takeField(rest).drop_front().split(fields, ' ');
    fields.resize(5);
    const StringRef oldPath = takeField(rest);
    const StringRef path = fields[4].starts_with("R") ? takeField(rest) : oldPath;
    changes.differences_[support::joinPath(top, path)] = {
        .isNew = fields[4] == "A",
        .isDeleted = fields[4] == "D",
        .oldPath = oldPath.str(),
        .oldCommit = fields[0] == submoduleMode ? fields[2].str() : ""};
  }
  for (StringRef rest = untracked; !rest.empty();)
    changes.differences_[support::joinPath(top, takeField(rest).rtrim('/'))].isNew = true;
  changes.top_ = std::move(top);
  changes.commit_ = std::move(commit);
  return changes;
}

llvm::Expected<bool> ChangedLines::touch(const report::Entry &entry) {
  const report::Location &own = entry.finding.location;
  llvm::Expected<bool> touched =
      anyIn(own.file, entry.anchor.firstLine != 0 ? entry.anchor.firstLine : own.line,
            std::max(entry.anchor.lastLine, own.line));
  for (const report::Note &note : entry.finding.notes)
    if (touched && !*touched)
      touched = anyIn(note.location.file, note.location.line, note.location.line);
  return touched;
}

llvm::Error ChangedLines::addOldTexts(llvm::function_ref<bool(StringRef path)> isWanted,
                                      std::map<std::string, std::string> &texts) {
  for (auto &[path, difference] : differences_) {
    if (!difference.oldCommit.empty() && !difference.isDeleted && !difference.submodule)
      if (llvm::Error error = examine(path, difference))
        return error;
    if (difference.submodule) {
      if (llvm::Error error = difference.submodule->addOldTexts(isWanted, texts))
        return error;
    } else if (difference.oldCommit.empty() && isWanted(path)) {
      std::string &text = texts[path];
      if (difference.isNew)
        continue;
      if (llvm::Error error =
              support::git(top_, {"cat-file", "blob", commit_ + ":" + difference.oldPath})
                  .moveInto(text))
        return error;
      texts.try_emplace(support::joinPath(top_, difference.oldPath), text);
    }
  }
  return llvm::Error::success();
}

std::vector<std::string> ChangedLines::deleted() const {
  std::vector<std::string> paths;
  for (const auto &[path, difference] : differences_) {
    if (difference.isDeleted)
      paths.push_back(path);
    else if (difference.submodule)
      llvm::append_range(paths, difference.submodule->deleted());
  }
  return paths;
}

llvm::Expected<bool> ChangedLines::anyIn(const std::string &file, unsigned first, unsigned last) {
  auto found = differences_.end();
  for (StringRef path = file; found == differences_.end() && path.size() > top_.size();
       path = llvm::sys::path::parent_path(path))
    found = differences_.find(path.str());
  if (found == differences_.end())
    return false;

  Difference &difference = found->second;
  if (!difference.isNew && !difference.lines && !difference.submodule)
    if (llvm::Error error = examine(found->first, difference))
      return error;
  if (difference.submodule)
    return difference.submodule->anyIn(file, first, last);
  if (difference.isNew || !difference.lines)
    return true;
  const auto line = difference.lines->lower_bound(first);
  return line != difference.lines->end() && *line <= last;
}

llvm::Error ChangedLines::examine(const std::string &path, Difference &difference) const {
  if (difference.oldCommit.empty()) {
    // Git takes UTF-16 for binary data, unless told otherwise.
    llvm::Expected<std::string> patch =
        support::git(top_, {"diff", "--unified=0", "--text", "--find-renames", "--ignore-cr-at-eol",
                            "--no-color", "--no-ext-diff", "--no-textconv", commit_, "--",
                            difference.oldPath, report::relativeTo(top_, path)});
    if (!patch)
      return patch.takeError();
    difference.lines = addedLines(*patch);
  } else if (findCommit(path, difference.oldCommit)) {
    difference.submodule = std::make_unique<ChangedLines>();
    return since(path, difference.oldCommit).moveInto(*difference.submodule);
  } else {
    difference.isNew = true; // With nothing to compare with, any line may have changed.
  }
  return llvm::Error::success();
}

} // namespace cutidy::tool
