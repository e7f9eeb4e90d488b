#include "driver/record.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::driver {

using analysis::Read;

namespace {

/// Maps spans from their positions when a record was made to their current positions.
class Relocation {
public:
  Relocation(llvm::ArrayRef<Read> before, llvm::ArrayRef<Read> now) {
    for (const auto [old, current] : llvm::zip_equal(before, now))
      if (old.position.file)
        (old.kind == Read::Kind::Body ? bodies_ : points_)
            .emplace_back(old.position, current.position);
    // Shortest first, so that a span in a lambda moves with the lambda, not the enclosing function.
    std::ranges::sort(bodies_, {}, [](const Move &move) { return move.first.length; });
  }

  /// False if the mapping is ambiguous: a field's example allocation has moved differently from the
  /// function body that contained it, so a span there could follow either.
  [[nodiscard]] bool isClear() const {
    return llvm::all_of(points_,
                        [&](const Move &point) { return moved(point.first) == point.second; });
  }

  [[nodiscard]] ir::Span moved(ir::Span span) const {
    for (const auto &[old, current] : bodies_) {
      if (!old.contains(span))
        continue;
      span.file = current.file;
      span.line += current.line - old.line;
      span.offset += current.offset - old.offset;
      return span;
    }
    const auto point = std::ranges::find(points_, span, &Move::first);
    return point != points_.end() ? point->second : span;
  }

private:
  using Move = std::pair<ir::Span, ir::Span>;

  std::vector<Move> bodies_;
  std::vector<Move> points_;
};

} // namespace

RecordRef recall(const RecordRef &record, const analysis::Routine &entry,
                 analysis::Knowledge &knowledge) {
  // Two files can have the same IR for a `static` function, and only one of them was the entry.
  const auto isEntry = [&](const Read &read) {
    return read.kind == Read::Kind::Body && read.key == entry.function->key &&
           (!read.unit || read.unit == entry.unit->file);
  };
  if (llvm::none_of(record->reads, isEntry))
    return nullptr;
  std::vector<Read> now;
  now.reserve(record->reads.size());
  bool hasMoved = false;
  for (const Read &read : record->reads) {
    if (now.emplace_back(knowledge.ask(read, *entry.unit)).answer != read.answer)
      return nullptr;
    hasMoved |= now.back().position != read.position;
  }
  if (!hasMoved)
    return record;

  const Relocation relocation(record->reads, now);
  if (!relocation.isClear())
    return nullptr;
  auto moved = std::make_shared<Record>(Record{record->key, std::move(now), record->result});
  ir::forEachSpan(moved->result, [&](ir::Span &span) { span = relocation.moved(span); });
  return moved;
}

} // namespace cutidy::driver
