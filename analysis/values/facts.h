#pragma once

#include "analysis/values/symbols.h"

#include <optional>
#include <vector>

namespace cutidy::analysis {

/// Says that `value` lies in `range`, or outside it.
struct Constraint {
  Polynomial value;
  Range range;
  bool isOutside = false;

  bool operator==(const Constraint &) const = default;
};

/// What one path knows about its symbols. The `assume` methods return false on a contradiction.
class Facts {
public:
  explicit Facts(const Symbols &symbols) : symbols_(&symbols) {}

  [[nodiscard]] Range range(const Polynomial &value) const { return range(value, deepest); }
  /// Whether the value is other than zero, where that is known.
  [[nodiscard]] std::optional<bool> truth(const Polynomial &value) const {
    return truth(value, deepest);
  }
  /// Replaces each symbol that can have only one value on this path by that value.
  [[nodiscard]] Polynomial resolve(const Polynomial &value) const;
  [[nodiscard]] std::vector<Constraint> constraints() const;

  bool assume(const Polynomial &value, Range range);
  bool assumeTruth(const Polynomial &value, bool truth);
  /// Assumes that `size` is at least 1, and that none of its symbols is negative.
  bool assumeSize(const Polynomial &size);

  /// Keeps what also holds on the other path. What only one of them knows of a tensor is kept
  /// under the test that parted them, and holds again when that test is repeated.
  void join(const Facts &other);

private:
  /// How many levels of derived symbols, such as `(a / b) % c`, a query looks through.
  static constexpr int deepest = 4;
  static constexpr std::size_t mostFacts = 64;
  static constexpr std::size_t mostExcluded = 64;

  struct Fact {
    /// Normalised: no constant term, no common factor, and a positive first coefficient.
    Polynomial subject;
    Symbol symbol = 0; ///< Set if `subject` is a single symbol.
    Range range;
    llvm::SmallVector<std::int64_t, 2> excluded;
  };

  /// A tensor's property lies in `range` whenever `guard` has the truth `side`. This is what is
  /// left of `if (mask.has_value()) TORCH_CHECK(mask->is_cuda());` once its paths are joined.
  struct Implication {
    Symbol guard = 0;
    bool side = false;
    Symbol property = 0;
    Range range;

    bool operator==(const Implication &) const = default;
  };

  [[nodiscard]] bool describesTensor(const Fact &fact) const;
  [[nodiscard]] bool holds(const Implication &implication) const;
  void addImplicationsSharedWith(const Facts &other, std::vector<Implication> &shared) const;
  bool applyImplications();
  bool recordTruth(const Polynomial &value, bool truth);
  [[nodiscard]] Range range(const Polynomial &value, int depth) const;
  [[nodiscard]] Range rangeOf(Symbol symbol, int depth) const;
  [[nodiscard]] Range rangeOf(const Polynomial::Term &term, int depth) const;
  [[nodiscard]] Range definedRange(const SymbolInfo &info, int depth) const;
  [[nodiscard]] std::optional<bool> truth(const Polynomial &value, int depth) const;
  [[nodiscard]] const Fact *find(const Polynomial &subject) const;
  Fact &factAbout(const Polynomial &subject);
  bool narrow(const Polynomial &subject, Range range);
  bool spread(const Polynomial &subject, Range range);

  const Symbols *symbols_;
  std::vector<Fact> facts_;
  std::vector<Implication> implications_;
};

} // namespace cutidy::analysis
