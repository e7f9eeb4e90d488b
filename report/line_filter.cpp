#include "report/line_filter.h"

#include "support/errors.h"
#include "support/json.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/JSON.h>

#include <utility>

namespace cutidy::report {

llvm::Expected<LineFilter> LineFilter::parse(llvm::StringRef json) {
  const char *expected = R"(expected JSON such as [{"name":"a.cu","lines":[[1,9]]}])";
  const auto document = llvm::expectedToOptional(support::parseJson(json));
  if (!document || document->getAsArray() == nullptr)
    return support::failure(expected);
  LineFilter filter;
  for (const llvm::json::Value &item : *document->getAsArray()) {
    llvm::json::Path::Root root;
    llvm::json::ObjectMapper mapper(item, root);
    Entry &entry = filter.entries_.emplace_back();
    if (!mapper || !mapper.map("name", entry.name) || !mapper.mapOptional("lines", entry.ranges))
      return support::failure(expected);
    for (const auto &member : *item.getAsObject())
      if (member.first != "name" && member.first != "lines")
        return support::failure("unknown key '" + member.first.str() + "'; " + expected);
    for (const std::vector<std::int64_t> &range : entry.ranges)
      if (range.size() != 2 || range[0] < 1 || range[1] < range[0])
        return support::failure("a range of lines in '" + entry.name + "' is not [first,last]");
  }
  return filter;
}

bool LineFilter::passes(const Finding &finding) const {
  return entries_.empty() || lists(finding.location) ||
         llvm::any_of(finding.notes, [&](const Note &note) { return lists(note.location); });
}

bool LineFilter::lists(const Location &location) const {
  const auto covers = [&](const std::vector<std::int64_t> &range) {
    return std::cmp_less_equal(range[0], location.line) &&
           std::cmp_less_equal(location.line, range[1]);
  };
  return llvm::any_of(entries_, [&](const Entry &entry) {
    llvm::StringRef name = entry.name;
    name.consume_front("./");
    return (location.file == name || location.file.ends_with("/" + name.str())) &&
           (entry.ranges.empty() || llvm::any_of(entry.ranges, covers));
  });
}

} // namespace cutidy::report
