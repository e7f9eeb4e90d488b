#include "report/baseline.h"

#include "report/stored_json.h"
#include "support/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>

#include <array>

namespace cutidy::report {
namespace {

namespace json = llvm::json;
using Key = Baseline::Key;

constexpr StoredFormat stored{.noun = "baseline", .option = "--write-baseline", .version = 1};

/// One way to match a finding to the baseline: which fields must be equal, besides the check and
/// the code. `blur` clears the others.
struct Likeness {
  bool file = true;
  bool function = false;
  bool previous = false;
  bool next = false;

  [[nodiscard]] Key blur(const Key &key) const {
    return {.file = file ? key.file : "",
            .check = key.check,
            .code = key.code,
            .function = function ? key.function : "",
            .previous = previous ? key.previous : "",
            .next = next ? key.next : ""};
  }
};

/// Tried in order, strictest first, so that the finding left unmatched is the one that is new.
constexpr auto likenesses = std::to_array<Likeness>({
    {.function = true, .previous = true, .next = true},
    {.function = true, .previous = true},
    {.function = true, .next = true},
    {.function = true},
    {.previous = true, .next = true},
    {},
    {.file = false, .function = true, .previous = true, .next = true},
    {.file = false, .function = true},
});

Key keyOf(const Entry &entry, llvm::StringRef base) {
  return {.file = asUtf8(relativeTo(base, entry.finding.location.file)),
          .check = entry.finding.check,
          .code = entry.anchor.code,
          .function = entry.anchor.function,
          .previous = entry.anchor.previous,
          .next = entry.anchor.next};
}

struct Row {
  Key key;
  std::uint64_t count = 1;
};

bool fromJSON(const json::Value &value, Row &row, json::Path path) {
  json::ObjectMapper in(value, path);
  return in && in.map("file", row.key.file) && in.map("check", row.key.check) &&
         in.map("code", row.key.code) && in.mapOptional("function", row.key.function) &&
         in.mapOptional("previous", row.key.previous) && in.mapOptional("next", row.key.next) &&
         in.mapOptional("count", row.count);
}

} // namespace

llvm::Expected<Baseline> Baseline::parse(llvm::StringRef bytes, std::string base) {
  std::vector<Row> rows;
  if (llvm::Error error = stored.read(bytes, [&](const json::Value &value, json::Path path) {
        return json::ObjectMapper(value, path).map("entries", rows);
      }))
    return error;
  Baseline baseline{.base = std::move(base)};
  for (const Row &row : rows)
    if (row.count != 0)
      baseline.counts[row.key] += row.count;
  return baseline;
}

std::string Baseline::format() const {
  return stored.write([&](json::OStream &out) {
    out.attributeArray("entries", [&] {
      for (const auto &[key, count] : counts) {
        out.objectBegin();
        out.attribute("file", key.file);
        out.attribute("check", key.check);
        out.attribute("code", key.code);
        out.attribute("function", key.function);
        out.attribute("previous", key.previous);
        out.attribute("next", key.next);
        out.attribute("count", count);
        out.objectEnd();
      }
    });
  });
}

void Baseline::add(llvm::ArrayRef<Entry> entries) {
  for (const Entry &entry : entries)
    ++counts[keyOf(entry, base)];
}

void Baseline::cancel(std::vector<Entry> &entries) {
  using llvm::sys::fs::exists;
  for (const Likeness &likeness : likenesses) {
    // Match across files only if the baseline's file is gone and the finding's exists, which is a
    // rename. The findings in a copied file are new.
    std::map<Key, std::vector<std::uint64_t *>> offers;
    for (auto &[key, count] : counts)
      if (likeness.file || !exists(pathOf(key)))
        offers[likeness.blur(key)].push_back(&count);

    std::vector<Entry> left;
    for (Entry &entry : entries) {
      const auto found = offers.find(likeness.blur(keyOf(entry, base)));
      if (found == offers.end() || found->second.empty() ||
          (!likeness.file && !exists(entry.finding.location.file)))
        left.push_back(std::move(entry));
      else if (--*found->second.back() == 0)
        found->second.pop_back();
    }
    entries = std::move(left);
    std::erase_if(counts, [](const auto &row) { return row.second == 0; });
  }
}

std::string Baseline::pathOf(const Key &key) const {
  return support::joinPath(base, key.file);
}

} // namespace cutidy::report
