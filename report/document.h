#pragma once

#include "report/finding.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cutidy::report {

/// Where a finding is, in terms that outlast moved lines and a change of layout.
struct Anchor {
  std::string code; ///< Its statement, without comments and optional blanks.
  std::string function;
  std::string previous; ///< Hashes of the statements on either side.
  std::string next;
  std::string lineHash; ///< What GitHub knows the line by.
  unsigned firstLine = 0;
  unsigned lastLine = 0;
};

/// An edit by line and column, which means something without the whole file. It excludes its end.
struct Change {
  Location begin;
  unsigned endLine = 0;
  unsigned endColumn = 0;
  std::string replacement;
};

struct Verdict {
  std::string name;
  Note reason;
};

inline constexpr llvm::StringRef confirmedVerdict = "confirmed";

struct Entry {
  Finding finding;
  std::vector<Change> changes; ///< The fix. A stored report has no `finding.fix`.
  Anchor anchor;
  std::string fingerprint; ///< No other entry of the document has it.
  std::optional<Verdict> verdict;
  std::uint64_t occurrences = 1;
  bool isFromChange = false; ///< `--changed-since` has kept it.

  /// The message, with the verdict's name.
  [[nodiscard]] std::string headline() const;
  /// The notes, and then the verdict.
  [[nodiscard]] std::vector<Note> story() const;
};

struct ShardMark {
  unsigned index = 0; ///< From 1.
  unsigned count = 0;
  std::string revision; ///< The commit that was checked out, if that is known.
  /// Its parsed files and their text, packed by tool/reporting/shard_report.h. Empty if the shard
  /// has done its own share of the analysis instead.
  std::string parsed;
};

struct Totals {
  std::uint64_t files = 0;
  std::uint64_t calls = 0;     ///< Those that the runtime checked.
  std::uint64_t silenced = 0;  ///< Findings left out by comments and suppressions,
  std::uint64_t baselined = 0; ///< by a baseline,
  std::uint64_t unchanged = 0; ///< and for not being on a changed line.
};

/// Some lines of one file, by number.
using Quotes = std::map<unsigned, std::string>;

/// Stands in a quoted line for a byte that is not UTF-8. It is one byte, so no column moves.
inline constexpr llvm::StringRef substituteByte = "\x1A";

/// All that any format tells of a job, so that none of them reads a source. Paths are absolute.
struct Document {
  std::string release; ///< Of the cutidy that did the job.
  std::string root;    ///< Formats give paths relative to this.
  std::vector<std::string> paths;
  std::set<std::string> checks;
  std::optional<ShardMark> shard;
  bool narrowed = false; ///< Findings in `paths` may have been left out for this job alone.

  std::vector<Entry> entries;
  std::vector<Note> failed;
  std::vector<Note> partial;
  Totals totals;
  std::map<std::string, Quotes> quotes;

  /// Absolute for a path outside the root.
  [[nodiscard]] std::string relative(llvm::StringRef path) const;
  /// "file:line:column", from the root.
  [[nodiscard]] std::string place(const Location &location) const;
  /// Null if it is not quoted.
  [[nodiscard]] const std::string *line(const std::string &file, unsigned number) const;

  /// Whether a finding of this check in this file would be among the entries.
  [[nodiscard]] bool covers(const std::string &file, const std::string &check) const;

  /// The lines that the entries point to, with their neighbours.
  [[nodiscard]] std::map<std::string, std::set<unsigned>> linesToQuote() const;

  /// Gives a fingerprint to each entry that has none, or that of an earlier entry.
  void assignFingerprints();
};

/// What a check means, for the formats that explain it.
struct Rule {
  std::string name;
  std::string summary;
  std::string page; ///< Markdown, without its title.
};

inline constexpr unsigned quotedNeighbours = 2;

llvm::StringRef nameOf(Severity severity);

/// Relative to `root` if it is inside it.
std::string relativeTo(llvm::StringRef root, llvm::StringRef path);

/// Replaces each byte that is not UTF-8.
std::string asUtf8(llvm::StringRef text, llvm::StringRef replacement = "\uFFFD");

/// The bytes of a line that a column points to: a word or a character, or for column 0 all the
/// code.
llvm::StringRef pointedAt(llvm::StringRef line, unsigned column);

} // namespace cutidy::report
