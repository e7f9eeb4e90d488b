#include "analysis/link/programs.h"

#include "support/paths.h"

#include <llvm/ADT/IntEqClasses.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Support/Path.h>

#include <map>
#include <set>

namespace cutidy::analysis {
namespace {

using UnitIndex = Programs::UnitIndex;
using ProgramList = std::vector<UnitIndex>; ///< Sorted.

bool intersect(llvm::ArrayRef<UnitIndex> first, llvm::ArrayRef<UnitIndex> second) {
  if (first.size() > second.size())
    std::swap(first, second);
  return llvm::any_of(first,
                      [&](UnitIndex each) { return std::ranges::binary_search(second, each); });
}

/// Whether a key is that of one of the project's classes, or of a field of one.
bool isProjects(ir::Name key) {
  return key.text().contains('@');
}

/// The names through which a unit can interact with another that it imports nothing from: the
/// fields that it uses, the classes whose methods it defines or calls virtually, and the globals
/// that it only declares.
llvm::SmallSetVector<ir::Name, 8> tiesOf(const ir::Unit &unit) {
  llvm::SmallSetVector<ir::Name, 8> ties;
  llvm::DenseMap<ir::Name, const ir::Type *> derived;
  for (const ir::Type &type : unit.types)
    if (!type.bases.empty())
      derived[type.key] = &type;
  for (const ir::Function *function : unit.functions) {
    for (const ir::Reference &reference : function->outline.references)
      if (reference.kind == ir::Reference::Kind::Field)
        ties.insert(reference.name);
    for (const ir::CallTarget &call : function->outline.calls)
      if (call.kind == ir::CallKind::Virtual)
        ties.insert(call.owner);
    ties.insert(function->owner);
  }
  for (std::size_t index = 0; index < ties.size(); ++index)
    if (const ir::Type *type = derived.lookup(ties[index]))
      ties.insert_range(type->bases);
  ties.remove_if([](ir::Name key) { return !isProjects(key); });
  for (const ir::Global &global : unit.globals)
    if (!global.defined && global.declaredIn)
      ties.insert(ir::Name(global.key.str() + "@" + global.declaredIn.str()));
  return ties;
}

} // namespace

class Programs::Linker {
public:
  Linker(llvm::ArrayRef<const ir::Unit *> units, Programs &result)
      : units_(units), result_(result), hasMain_(result.hasMain_), edges_(units.size()),
        programs_(units.size()) {}

  void run() {
    findDefinitions();
    findImports();
    std::erase_if(open_, [&](const Open &name) { return linkByHeader(name); });
    spreadPrograms();
    // Resolve imports to nearby folders first, since each link tells more about which program a
    // unit is in. A library's call back into the file with `main` can be resolved only after all of
    // those, so there is one extra round.
    for (unsigned steps = 0; steps <= deepestFolder_ + 1 && !open_.empty(); ++steps)
      if (std::erase_if(open_, [&](const Open &name) { return linkNear(name, steps); }) != 0)
        spreadPrograms();
    placeLooseUnits();

    std::map<ProgramList, Scope> scopes;
    for (ProgramList &programs : programs_) {
      const auto [scope, isNew] = scopes.try_emplace(programs, scopes.size());
      result_.scopes_.push_back(scope->second);
      if (isNew)
        result_.programsByScope_.push_back(std::move(programs));
    }
  }

private:
  struct Definition {
    UnitIndex unit;
    ir::Name declaredIn;
    ir::Span span;
  };
  /// An import that has no link yet.
  struct Open {
    UnitIndex unit;
    ir::Import name;
  };

  [[nodiscard]] llvm::StringRef pathOf(UnitIndex unit) const { return units_[unit]->file.text(); }
  [[nodiscard]] llvm::ArrayRef<Definition> definitionsOf(const Open &open) const {
    return definitions_.at(open.name.key);
  }
  static bool sharesHeader(const Open &open, const Definition &definition) {
    return open.name.declaredIn && open.name.declaredIn == definition.declaredIn;
  }

  void findDefinitions() {
    for (const auto [index, unit] : llvm::enumerate(units_)) {
      const auto own = static_cast<UnitIndex>(index);
      deepestFolder_ = std::max<unsigned>(deepestFolder_, unit->file.text().count('/'));
      for (const ir::Import &name : unit->imports)
        definitions_.try_emplace(name.key);
      for (const ir::Global &global : unit->globals)
        if (global.defined && !global.internal)
          definitions_[global.key].push_back({own, global.declaredIn, global.span});
    }
    for (const auto [index, unit] : llvm::enumerate(units_)) {
      for (const ir::Function *function : unit->functions) {
        if (function->name.text() == "main")
          hasMain_[index] = true;
        else if (const auto wanted = definitions_.find(function->key);
                 wanted != definitions_.end() && !function->internal && !function->library)
          wanted->second.push_back(
              {static_cast<UnitIndex>(index), function->declaredIn, function->span});
      }
    }
  }

  void findImports() {
    for (const auto [index, unit] : llvm::enumerate(units_)) {
      const auto add = [&](const ir::Import &name) {
        if (const auto found = definitions_.find(name.key);
            found != definitions_.end() && !found->second.empty())
          open_.push_back({static_cast<UnitIndex>(index), name});
      };
      llvm::for_each(unit->imports, add);
      for (const ir::Global &global : unit->globals)
        if (!global.defined)
          add({global.key, global.declaredIn});
    }
  }

  void link(const Open &open, UnitIndex definer) {
    result_.definers_[{open.unit, open.name.key}] = definer;
    edges_[open.unit].insert(definer);
  }

  /// Links an import if exactly one definition shares its declaring header, and is not in a file
  /// with `main`. That is a library function, however far away its file is. Returns whether it
  /// linked.
  bool linkByHeader(const Open &open) {
    const Definition *only = nullptr;
    for (const Definition &definition : definitionsOf(open))
      if (sharesHeader(open, definition) && std::exchange(only, &definition) != nullptr)
        return false;
    if (only == nullptr || hasMain_[only->unit])
      return false;
    link(open, only->unit);
    return true;
  }

  [[nodiscard]] bool mayLink(const Open &open, const Definition &definition, unsigned steps) const {
    const ProgramList &own = programs_[open.unit];
    const ProgramList &theirs = programs_[definition.unit];
    if (theirs.empty())
      return true;
    if (own.empty())
      return steps == 0 || sharesHeader(open, definition);
    // A library that several programs share would call back a different function in each, so it may
    // link to a file with `main` only if both are in exactly the same programs.
    return hasMain_[definition.unit] ? own == theirs : intersect(own, theirs);
  }

  /// The definitions in `folder` and below.
  [[nodiscard]] llvm::ArrayRef<Definition> inside(llvm::ArrayRef<Definition> all,
                                                  llvm::StringRef folder) const {
    const std::string start = folder.rtrim('/').str() + '/';
    const auto *first = llvm::partition_point(
        all, [&](const Definition &each) { return pathOf(each.unit) < start; });
    return llvm::ArrayRef(first, all.end()).take_while([&](const Definition &each) {
      return pathOf(each.unit).starts_with(start);
    });
  }

  /// Links an import to its nearest definition, at most `mostSteps` folders up. Returns whether the
  /// import is settled. If two different definitions are equally near, it is settled with no link.
  bool linkNear(const Open &open, unsigned mostSteps) {
    llvm::StringRef folder = llvm::sys::path::parent_path(pathOf(open.unit));
    for (unsigned step = 0; step < mostSteps && folder.size() > 1; ++step)
      folder = llvm::sys::path::parent_path(folder);
    const Definition *best = nullptr;
    std::tuple<unsigned, unsigned, bool> bestRank;
    bool tied = false;
    for (const Definition &candidate : inside(definitionsOf(open), folder)) {
      const auto [up, down] = support::pathDistance(pathOf(open.unit), pathOf(candidate.unit));
      const std::tuple rank(up, down, !sharesHeader(open, candidate));
      if (candidate.unit == open.unit || (best != nullptr && bestRank < rank) ||
          !mayLink(open, candidate, up - 1))
        continue;
      if (best == nullptr || rank < bestRank) {
        best = &candidate;
        bestRank = rank;
        tied = false;
      }
      tied |= candidate.span != best->span;
    }
    if (best != nullptr && !tied)
      link(open, best->unit);
    return best != nullptr;
  }

  void spreadPrograms() {
    llvm::for_each(programs_, [](ProgramList &programs) { programs.clear(); });
    for (const UnitIndex root : llvm::seq<UnitIndex>(units_.size())) {
      std::vector<UnitIndex> left;
      if (hasMain_[root])
        left.push_back(root);
      while (!left.empty()) {
        const UnitIndex unit = left.back();
        left.pop_back();
        if ((!programs_[unit].empty() && programs_[unit].back() == root) ||
            (hasMain_[unit] && unit != root))
          continue;
        programs_[unit].push_back(root);
        llvm::append_range(left, edges_[unit]);
      }
    }
  }

  /// Assigns programs to the loose units: those that no `main` reaches through imports.
  void placeLooseUnits() {
    const auto isLoose = [&](UnitIndex unit) { return programs_[unit].empty(); };
    const auto all = llvm::seq<UnitIndex>(units_.size());
    if (llvm::none_of(all, isLoose))
      return;
    struct Users {
      std::optional<UnitIndex> loose;
      std::vector<UnitIndex> placed;
    };
    llvm::DenseMap<ir::Name, Users> users;
    llvm::IntEqClasses groups(units_.size());
    for (const UnitIndex unit : all) {
      for (const ir::Name tie : tiesOf(*units_[unit])) {
        Users &known = users[tie];
        if (isLoose(unit))
          known.loose = groups.join(unit, known.loose.value_or(unit));
        else
          known.placed.push_back(unit);
      }
      for (const UnitIndex definer : edges_[unit])
        if (isLoose(definer))
          groups.join(unit, definer);
    }

    std::map<UnitIndex, std::set<UnitIndex>> neighbours;
    for (const Users &known : llvm::make_second_range(users))
      if (known.loose)
        neighbours[groups.findLeader(*known.loose)].insert(known.placed.begin(),
                                                           known.placed.end());
    for (const UnitIndex unit : llvm::make_filter_range(all, isLoose))
      neighbours[groups.findLeader(unit)].insert(edges_[unit].begin(), edges_[unit].end());
    std::map<UnitIndex, ProgramList> joined;
    for (const auto &[group, units] : neighbours) {
      std::set<UnitIndex> programs;
      for (const UnitIndex unit : units)
        programs.insert(programs_[unit].begin(), programs_[unit].end());
      joined[group] =
          programs.empty() ? ProgramList{group} : ProgramList(programs.begin(), programs.end());
    }
    for (const UnitIndex unit : all)
      if (isLoose(unit))
        programs_[unit] = joined[groups.findLeader(unit)];
  }

  llvm::ArrayRef<const ir::Unit *> units_;
  Programs &result_;
  std::vector<bool> &hasMain_;
  unsigned deepestFolder_ = 0;
  llvm::DenseMap<ir::Name, llvm::SmallVector<Definition, 1>> definitions_; ///< In order of path.
  std::vector<Open> open_;
  std::vector<llvm::SmallSetVector<UnitIndex, 4>>
      edges_;                         ///< From each unit to those it imports from.
  std::vector<ProgramList> programs_; ///< The programs that each unit is in.
};

Programs::Programs(llvm::ArrayRef<const ir::Unit *> units) : hasMain_(units.size()) {
  Linker(units, *this).run();
}

std::optional<Programs::UnitIndex> Programs::definerOf(UnitIndex importer, ir::Name key) const {
  const auto found = definers_.find({importer, key});
  return found != definers_.end() ? std::optional(found->second) : std::nullopt;
}

bool Programs::isLibrary(Scope scope) const {
  return llvm::none_of(programsByScope_[scope], [&](UnitIndex root) { return hasMain_[root]; });
}

bool Programs::meet(Scope first, Scope second) const {
  return first == second || intersect(programsByScope_[first], programsByScope_[second]);
}

} // namespace cutidy::analysis
