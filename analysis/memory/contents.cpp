#include "analysis/memory/contents.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <numeric>
#include <span>

namespace cutidy::analysis {
namespace {

/// Stands for an unbounded offset: larger than any object, but small enough not to overflow.
constexpr std::int64_t everywhere = std::int64_t{1} << 60;

/// The bytes that a place can lie in.
Range boundsOf(const Cell &place) {
  if (place.offset.isConstant() && std::abs(place.offset.constantTerm()) < everywhere)
    return {place.offset.constantTerm(),
            place.offset.constantTerm() + std::min(place.size, everywhere) - 1};
  return place.window ? Range{place.window.begin, place.window.end - 1}
                      : Range{-everywhere, everywhere};
}

/// Cells at symbolic offsets come last.
std::int64_t rankOf(const Cell &cell) {
  return cell.offset.constant().value_or(Range::highest);
}

} // namespace

bool Cell::mayOverlap(const Cell &other, const Facts &facts) const {
  if (boundsOf(*this).meet(boundsOf(other)).isEmpty())
    return false;
  const Polynomial distance = other.offset - offset;
  if (!distance.isKnown() || (offset.isConstant() && other.offset.isConstant()))
    return true;
  // A weak cell's symbols may be those of another iteration.
  const bool comparable =
      (!weak || offset.isConstant()) && (!other.weak || other.offset.isConstant());
  if (comparable && facts.range(distance).meet({1 - other.size, size - 1}).isEmpty())
    return false;
  const std::int64_t stride = std::gcd(offset.stride(), other.offset.stride());
  const std::int64_t phase = llvm::mod(distance.constantTerm(), stride);
  return phase < size || stride - phase < other.size;
}

const Cell *Contents::find(const Polynomial &offset, std::int64_t size) const {
  // The latest goes first: an earlier iteration may have left a weak cell with the same formula.
  const auto sameRank =
      std::ranges::equal_range(cells_, offset.constant().value_or(Range::highest), {}, rankOf);
  for (const Cell &cell : llvm::reverse(sameRank))
    if (cell.offset == offset && cell.size == size)
      return &cell;
  return nullptr;
}

llvm::SmallVector<const Cell *, 4> Contents::overlapping(const Cell &place,
                                                         const Facts &facts) const {
  llvm::SmallVector<const Cell *, 4> found;
  for (const Cell &cell : cells_)
    if (cell.mayOverlap(place, facts))
      found.push_back(&cell);
  return found;
}

const Background *Contents::backgroundAt(const Cell &place) const {
  const Range bytes = boundsOf(place);
  for (const Patch &patch : patches_) {
    const Range patched{patch.begin, patch.end - 1};
    if (!patched.meet(bytes).isEmpty())
      return patched.meet(bytes) == bytes ? &patch.background : nullptr;
  }
  return &rest_;
}

void Contents::insert(Cell cell) {
  const auto position = std::ranges::upper_bound(cells_, rankOf(cell), {}, rankOf);
  cells_.insert(position, std::move(cell));
}

void Contents::store(Cell cell, const Facts &facts, llvm::function_ref<Polynomial()> lost) {
  const bool isFixed = cell.offset.isConstant();
  const auto symbolic = cells_.end() - llvm::partition_point(cells_, [](const Cell &each) {
                          return each.offset.isConstant();
                        });
  if (const Cell *same = find(cell.offset, cell.size);
      same != nullptr && isFixed && symbolic == 0) {
    cells_[same - cells_.data()] = std::move(cell);
    return;
  }
  if (!cell.offset.isKnown() || cells_.size() >= mostCells) {
    fill(cell, Background::unknown(lost()), facts, lost);
    return;
  }
  // The older half makes room, since code reads back what it has just written.
  if (!isFixed && std::cmp_greater_equal(symbolic, mostSymbolicCells)) {
    const auto older = std::span(cells_).last(symbolic).first(symbolic / 2);
    for (const Cell &old : older)
      patch(boundsOf(old).low, boundsOf(old).high + 1, Background::unknown(lost()));
    cells_.erase(cells_.end() - symbolic, cells_.end() - symbolic + std::ssize(older));
  }
  std::vector<Cell> kept;
  kept.reserve(cells_.size() + 1);
  for (Cell &old : cells_) {
    if (!old.mayOverlap(cell, facts)) {
      kept.push_back(std::move(old));
    } else if (isFixed && old.offset.isConstant()) {
      if (old.offset != cell.offset || old.size != cell.size)
        patch(boundsOf(old).low, boundsOf(old).high + 1, Background::unknown(lost()));
    } else if (old.weak || old.offset != cell.offset || old.size != cell.size) {
      old.weak = true;
      kept.push_back(std::move(old));
    }
  }
  cells_ = std::move(kept);
  insert(std::move(cell));
}

std::vector<Contents::Patch> Contents::stretches(std::int64_t from, std::int64_t to) const {
  std::vector<Patch> result;
  for (const Patch &patch : patches_) {
    if (patch.end <= from || patch.begin >= to)
      continue;
    if (from < patch.begin)
      result.push_back({from, patch.begin, rest_});
    result.push_back({std::max(from, patch.begin), std::min(to, patch.end), patch.background});
    from = result.back().end;
  }
  if (from < to)
    result.push_back({from, to, rest_});
  return result;
}

void Contents::patch(std::int64_t begin, std::int64_t end, Background background) {
  if (begin <= -everywhere) {
    patches_.clear();
    rest_ = std::move(background);
    return;
  }
  const auto first =
      llvm::partition_point(patches_, [&](const Patch &old) { return old.end <= begin; });
  const auto last =
      llvm::partition_point(patches_, [&](const Patch &old) { return old.begin < end; });
  llvm::SmallVector<Patch, 3> pieces;
  if (first != last && first->begin < begin)
    pieces.push_back({first->begin, begin, first->background});
  if (background != rest_)
    pieces.push_back({begin, end, std::move(background)});
  if (first != last && std::prev(last)->end > end)
    pieces.push_back({end, std::prev(last)->end, std::prev(last)->background});
  patches_.insert(patches_.erase(first, last), std::move_iterator(pieces.begin()),
                  std::move_iterator(pieces.end()));
}

void Contents::fill(const Cell &place, Background background, const Facts &facts,
                    llvm::function_ref<Polynomial()> lost) {
  const Range bytes = boundsOf(place);
  std::vector<Cell> kept;
  kept.reserve(cells_.size());
  for (Cell &old : cells_) {
    const Range own = boundsOf(old);
    if (own.meet(bytes).isEmpty()) {
      kept.push_back(std::move(old));
    } else if (own.meet(bytes) != own) {
      // The old cell may lie partly outside the filled bytes, so it is kept, but loses its value if
      // the two can overlap.
      if (old.mayOverlap(place, facts))
        old.value = Value::of(lost());
      kept.push_back(std::move(old));
    }
  }
  cells_ = std::move(kept);
  if (patches_.size() >= mostPatches)
    patch(-everywhere, everywhere, Background::unknown(lost()));
  patch(bytes.low, bytes.high + 1,
        place.offset.isConstant() ? std::move(background) : Background::unknown(lost()));
}

void Contents::copy(const Cell &place, const Contents &source, const Polynomial &from,
                    const Facts &facts, llvm::function_ref<Polynomial()> lost) {
  const Cell original{from, place.size};
  const Polynomial distance = place.offset - from;
  bool isClear = true;
  std::vector<Cell> copied;
  for (const Cell *cell : source.overlapping(original, facts)) {
    const std::optional<std::int64_t> inner = (cell->offset - from).constant();
    if (inner && *inner >= 0 && *inner + cell->size <= place.size)
      copied.push_back(
          {cell->offset + distance, cell->size, cell->value, place.window, cell->weak});
    else
      isClear = false;
  }
  std::vector<Patch> backgrounds;
  if (const Background *whole = source.backgroundAt(original); whole != nullptr && isClear)
    backgrounds.push_back({0, place.size, *whole});
  else if (isClear && from.isConstant())
    for (const Patch &part : source.stretches(boundsOf(original).low, boundsOf(original).high + 1))
      backgrounds.push_back(
          {part.begin - from.constantTerm(), part.end - from.constantTerm(), part.background});

  if (!place.offset.isConstant()) {
    // The destination's offset is symbolic, so the cells that it may overlap are kept, but weak.
    for (Cell &old : cells_)
      old.weak |= old.mayOverlap(place, facts);
    patch(boundsOf(place).low, boundsOf(place).high + 1, Background::unknown(lost()));
    for (Cell &cell : copied)
      store(std::move(cell), facts, lost);
    return;
  }
  fill(place, backgrounds.empty() ? Background::unknown(lost()) : rest_, facts, lost);
  for (Patch &part : backgrounds) {
    if (part.background.kind == Background::Kind::Unknown)
      part.background.shift = part.background.shift - distance;
    patch(boundsOf(place).low + part.begin, boundsOf(place).low + part.end, part.background);
  }
  for (Cell &cell : copied)
    store(std::move(cell), facts, lost);
}

bool Contents::sameBackgrounds(const Contents &other) const {
  return rest_ == other.rest_ && patches_ == other.patches_;
}

bool Contents::joinBackgrounds(const Contents &other, const Polynomial &lost,
                               llvm::function_ref<bool(const Background &)> isSettled) {
  if (sameBackgrounds(other))
    return false;
  if (rest_ != other.rest_ && !isSettled(rest_)) {
    patch(-everywhere, everywhere, Background::unknown(lost));
    return true;
  }
  bool changed = false;
  for (const Patch &own : stretches(1 - everywhere, everywhere)) {
    for (const Patch &theirs : other.stretches(own.begin, own.end)) {
      if (own.background == theirs.background || isSettled(own.background))
        continue;
      patch(theirs.begin, theirs.end, Background::unknown(lost));
      changed = true;
    }
  }
  return changed;
}

} // namespace cutidy::analysis
