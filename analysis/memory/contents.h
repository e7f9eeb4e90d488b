#pragma once

#include "analysis/values/facts.h"
#include "analysis/values/value.h"

#include <vector>

namespace cutidy::analysis {

/// The default contents of the bytes that no `Cell` covers.
struct Background {
  enum class Kind : std::uint8_t { Undefined, Zero, Unknown };

  Kind kind = Kind::Undefined;
  /// Names unknown memory, so that reading a place twice, or in a copy, gives the same symbol.
  Polynomial source;
  Polynomial shift;

  static Background zero() { return {Kind::Zero}; }
  static Background unknown(Polynomial source) { return {Kind::Unknown, std::move(source)}; }
  bool operator==(const Background &) const = default;
};

struct Cell {
  Polynomial offset;
  std::int64_t size = 0;
  Value value;
  Window window;
  /// The value is not certain: a later write may have replaced it, or the cell stands for many
  /// elements of an array.
  bool weak = false;

  [[nodiscard]] bool mayOverlap(const Cell &other, const Facts &facts) const;
};

/// What is known of one object's bytes.
class Contents {
public:
  Contents() = default;
  explicit Contents(Background background) : rest_(std::move(background)) {}

  /// The cell at exactly this place.
  [[nodiscard]] const Cell *find(const Polynomial &offset, std::int64_t size) const;
  [[nodiscard]] llvm::SmallVector<const Cell *, 4> overlapping(const Cell &place,
                                                               const Facts &facts) const;
  /// Null if `place` spans several backgrounds.
  [[nodiscard]] const Background *backgroundAt(const Cell &place) const;

  /// Writes a cell. `lost` makes a symbol for any bytes that the write leaves unknown.
  void store(Cell cell, const Facts &facts, llvm::function_ref<Polynomial()> lost);
  /// Adds a cell beside those that it may overlap.
  void insert(Cell cell);
  void fill(const Cell &place, Background background, const Facts &facts,
            llvm::function_ref<Polynomial()> lost);
  /// Copies `place.size` bytes.
  void copy(const Cell &place, const Contents &source, const Polynomial &from, const Facts &facts,
            llvm::function_ref<Polynomial()> lost);

  [[nodiscard]] llvm::ArrayRef<Cell> cells() const { return cells_; }
  llvm::MutableArrayRef<Cell> cells() { return cells_; }
  [[nodiscard]] bool sameBackgrounds(const Contents &other) const;
  /// Makes unknown each range of bytes whose background differs from `other`'s, except backgrounds
  /// for which `isSettled` is true. Returns whether anything changed.
  bool joinBackgrounds(const Contents &other, const Polynomial &lost,
                       llvm::function_ref<bool(const Background &)> isSettled);

private:
  static constexpr std::size_t mostCells = 256;
  static constexpr std::size_t mostSymbolicCells = 24;
  static constexpr std::size_t mostPatches = 64;

  struct Patch {
    std::int64_t begin;
    std::int64_t end;
    Background background;
    bool operator==(const Patch &) const = default;
  };

  void patch(std::int64_t begin, std::int64_t end, Background background);
  [[nodiscard]] std::vector<Patch> stretches(std::int64_t from, std::int64_t to) const;

  /// Cells at constant offsets come first, sorted by offset.
  std::vector<Cell> cells_;
  std::vector<Patch> patches_; ///< Sorted, and not overlapping.
  Background rest_;
};

} // namespace cutidy::analysis
