#include "report/fixes.h"

#include "support/errors.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/source_text.h"
#include "support/whole_files.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

namespace cutidy::report {
namespace {

// Whether two edits overlap. Different insertions at one offset conflict too, since nothing says
// which comes first.
bool conflict(const Edit &left, const Edit &right) {
  if (left == right || left.file != right.file)
    return false;
  return left.offset == right.offset ||
         (left.offset < right.offset + right.length && right.offset < left.offset + left.length);
}

/// The edits in `taken` do not overlap, so only the two around `edit` can conflict with it.
bool conflictsWithAny(const Edit &edit, const std::set<Edit> &taken) {
  const auto next = taken.lower_bound(edit);
  return (next != taken.end() && conflict(edit, *next)) ||
         (next != taken.begin() && conflict(edit, *std::prev(next)));
}

std::string withLineEnds(llvm::StringRef replacement, bool crlf) {
  std::string text;
  for (const char character : replacement) {
    if (crlf && character == '\n' && !text.ends_with('\r'))
      text += '\r';
    text += character;
  }
  return text;
}

} // namespace

FixPlan::FixPlan(llvm::ArrayRef<Finding> findings) {
  for (const Finding &finding : findings) {
    const bool blocked = llvm::any_of(finding.fix, [&](const Edit &edit) {
      const auto conflicts = [&](const Edit &other) { return conflict(edit, other); };
      const auto taken = edits_.find(edit.file);
      return llvm::any_of(finding.fix, conflicts) ||
             (taken != edits_.end() && conflictsWithAny(edit, taken->second));
    });
    if (!blocked)
      for (const Edit &edit : finding.fix)
        edits_[edit.file].insert(edit);
  }
}

bool FixPlan::includes(const Finding &finding) const {
  return !finding.fix.empty() && llvm::all_of(finding.fix, [&](const Edit &edit) {
    const auto taken = edits_.find(edit.file);
    return taken != edits_.end() && taken->second.contains(edit);
  });
}

llvm::Error
FixPlan::apply(const std::function<std::uint64_t(llvm::StringRef)> &parsedDigest) const {
  std::map<std::string, std::string> fixed;
  for (const auto &[file, edits] : edits_) {
    const std::string cannotFix = "cannot fix '" + support::displayPath(file) + "': ";
    llvm::Expected<std::string> bytes = support::readFile(file);
    if (!bytes)
      return bytes.takeError();
    if (support::digest(*bytes) != parsedDigest(file))
      return support::failure(cannotFix + "it changed while it was being analysed");
    if (!llvm::sys::fs::can_write(file))
      return support::failure(cannotFix + "it is read-only");
    if (llvm::Error error = applyEdits(*bytes, edits).moveInto(fixed[file]))
      return support::failure(cannotFix + llvm::toString(std::move(error)));
  }
  std::vector<support::Replacement> files;
  files.reserve(fixed.size());
  for (const auto &[file, bytes] : fixed)
    files.push_back({file, bytes});
  return support::replaceFiles(files, support::Durability::Synced);
}

void indentNewStatement(Edit &edit, llvm::StringRef text) {
  if (!edit.replacement.starts_with('\n') || edit.replacement.find_first_not_of(" \t", 1) != 1)
    return;
  const llvm::StringRef after = text.substr(edit.offset);
  const llvm::StringRef rest = after.take_front(after.find_first_of("\r\n"));
  if (!rest.trim().empty() && !rest.ltrim().starts_with("//")) {
    edit.replacement.front() = ' ';
    return;
  }
  edit.offset += rest.size();
  for (const llvm::StringRef line : llvm::split(after.substr(rest.size()), '\n'))
    if (!line.trim().empty() && !line.ltrim().starts_with("#")) {
      edit.replacement.insert(1, line.take_front(line.find_first_not_of(" \t")));
      return;
    }
}

llvm::Expected<std::string> applyEdits(llvm::StringRef bytes, const std::set<Edit> &edits) {
  support::SourceText source = support::decodeSource(bytes);
  const bool crlf = llvm::StringRef(source.text).contains("\r\n");
  const std::string old = std::exchange(source.text, {});
  std::size_t copied = 0;
  for (const Edit &edit : edits) {
    if (std::size_t{edit.offset} + edit.length > old.size())
      return support::failure("an edit lies past its end");
    source.text.append(old, copied, edit.offset - copied);
    source.text += withLineEnds(edit.replacement, crlf);
    copied = edit.offset + edit.length;
  }
  source.text.append(old, copied);
  return support::encodeSource(source);
}

} // namespace cutidy::report
