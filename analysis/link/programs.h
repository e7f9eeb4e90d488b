#pragma once

#include "analysis/ir/unit.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>

#include <optional>
#include <vector>

namespace cutidy::analysis {

/// Splits a tree's units into programs, and finds the unit that defines each name that another one
/// imports. A compile database does not say how files are linked, so this goes by the code:
///
/// - A program is a unit with a `main`, and all that it imports from. A library is in many.
/// - A name goes to its nearest definition. One in another program's units does not count, unless
///   both sides take their declaration from one header.
/// - Units that no `main` leads to join the programs that they call into or share a class with, and
///   otherwise make programs of their own.
class Programs {
public:
  using UnitIndex = std::uint32_t;
  /// Identifies a set of programs. Units with the same scope are in exactly the same programs.
  using Scope = std::uint32_t;

  /// The units are in order of path.
  explicit Programs(llvm::ArrayRef<const ir::Unit *> units);

  [[nodiscard]] std::optional<UnitIndex> definerOf(UnitIndex importer, ir::Name key) const;
  [[nodiscard]] Scope scopeOf(UnitIndex unit) const { return scopes_[unit]; }
  /// Whether some program contains units of both scopes. Only then may a fact about one apply to
  /// the other.
  [[nodiscard]] bool meet(Scope first, Scope second) const;
  /// Whether none of the scope's programs has a `main`. A `main` outside the lint may then link
  /// this code with any other such library.
  [[nodiscard]] bool isLibrary(Scope scope) const;

private:
  class Linker;

  llvm::DenseMap<std::pair<UnitIndex, ir::Name>, UnitIndex> definers_;
  std::vector<bool> hasMain_;
  std::vector<Scope> scopes_;
  /// The programs of each scope. A program is identified by one of its units.
  std::vector<std::vector<UnitIndex>> programsByScope_;
};

} // namespace cutidy::analysis
