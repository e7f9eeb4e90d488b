#include "driver/forgotten_members.h"

#include "checks/support/wording.h"
#include "contracts/check_names.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace cutidy::driver {
namespace {

using analysis::Acquisition;
using analysis::Custody;
using analysis::FieldKey;
using analysis::Routine;

/// The member or global that a user would say is forgotten: `table` for `table.cells`.
ir::Name outermost(const FieldKey &key) {
  return key.owner && !analysis::isParameterKey(key.owner) ? key.owner : key.field;
}

/// What the key has in common with the others that one clean-up is for: its class, or the file of a
/// global.
ir::Name groupOf(const FieldKey &key) {
  const ir::Name name = outermost(key);
  return analysis::isMemberKey(name) ? analysis::classOf(name)
                                     : ir::Name(name.text().rsplit(':').first);
}

class Search {
public:
  Search(const Passes &passes, analysis::Knowledge &knowledge)
      : passes_(passes), knowledge_(knowledge), tree_(knowledge.tree()) {
    for (const Entry &entry : passes.entries()) {
      if (entry.routine->function->subject)
        bySubject_[entry.routine->function->subject].push_back(&entry);
      if (entry.record)
        index(entry);
    }
  }

  std::vector<checks::Draft> run() {
    std::vector<checks::Draft> drafts;
    llvm::DenseSet<std::tuple<ir::Name, ir::Name, ir::Name, unsigned>> seen;
    for (const Entry &entry : passes_.entries())
      for (const Acquisition &made : custodyOf(entry).acquired) {
        const ir::Unit &unit = *entry.routine->unit;
        if (!seen.insert({outermost(made.key), made.key.field, made.span.file, made.span.offset})
                 .second ||
            mayBeReleased(made.key, unit))
          continue;
        if (const Routine *cleanUp = cleanUpWithout(made.key, entry))
          drafts.push_back(draftOf(made, *cleanUp));
      }
    return drafts;
  }

private:
  using Entries = std::vector<const Entry *>;

  static const Custody &custodyOf(const Entry &entry) {
    static const Custody none;
    return entry.record ? entry.record->result.custody : none;
  }

  void index(const Entry &entry) {
    const Custody &custody = custodyOf(entry);
    for (const FieldKey &key : llvm::concat<const FieldKey>(custody.released, custody.sharedOut)) {
      releasers_[key.pair()].push_back(&entry);
      releasers_[{ir::Name(), key.field}].push_back(&entry);
    }
    for (const FieldKey &key : custody.released)
      if (Entries &others = byGroup_[groupOf(key)]; others.empty() || others.back() != &entry)
        others.push_back(&entry);
    if (custody.releasesUntraced)
      for (const ir::Name name : namesIn(*entry.routine))
        untraced_[name].push_back(&entry);
  }

  [[nodiscard]] std::vector<ir::Name> namesIn(const Routine &routine) const {
    std::vector<ir::Name> names;
    for (const ir::Reference &reference : routine.function->outline.references) {
      if (reference.kind == ir::Reference::Kind::Field)
        names.push_back(reference.name);
      else if (reference.kind == ir::Reference::Kind::Global)
        if (const analysis::Variable *global = tree_.variable(reference.name, *routine.unit))
          names.push_back(global->identity);
    }
    return names;
  }

  [[nodiscard]] bool meets(const Entry *entry, const ir::Unit &unit) const {
    return tree_.mayBeLinked(*entry->routine->unit, unit);
  }

  bool mayBeReleased(const FieldKey &key, const ir::Unit &unit) {
    const auto isDone = [&](const Entries &entries) {
      return llvm::any_of(entries, [&](const Entry *entry) { return meets(entry, unit); });
    };
    // A union's member may be released under the name of another.
    if (tree_.type(analysis::classOf(key.field))->isUnion ||
        tree_.hasUnseenOwner(outermost(key), unit) || isDone(untraced_[outermost(key)]))
      return true;
    if (outermost(key) == key.field)
      return isDone(releasers_[{ir::Name(), key.field}]);
    // The inner object may clean up after itself, or be given to a function that does it.
    return tree_.type(analysis::classOf(key.field))->destructor || isDone(releasers_[key.pair()]) ||
           isDone(releasers_[{ir::Name(), key.owner}]) ||
           llvm::any_of(passes_.fieldFacts().parametersFor(key.owner), [&](ir::Name parameter) {
             return isDone(releasers_[{parameter, key.field}]);
           });
  }

  /// Whether the function, or any that it leads to, so much as names the field.
  [[nodiscard]] bool touches(const Routine &start, const FieldKey &key) const {
    bool namesField = false;
    bool namesOwner = false;
    return start.leadsTo([&](const Routine &reached) {
      const std::vector<ir::Name> names = namesIn(reached);
      namesField |= llvm::is_contained(names, key.field);
      namesOwner |= llvm::is_contained(names, outermost(key));
      return reached.function->hasBlindSpot || (namesField && namesOwner);
    });
  }

  /// Whether all that the entry does to the key's object was seen.
  static bool isSeenWhole(const Entry &entry, const FieldKey &key) {
    const Custody &custody = custodyOf(entry);
    if (!entry.record)
      return !entry.routine->effects.writesAnyGlobal && !entry.routine->effects.callsCuda;
    return entry.record->result.ending == analysis::Ending::Whole && !custody.resetsDevice &&
           !llvm::is_contained(custody.exposedClasses, groupOf(key)) &&
           (analysis::isMemberKey(outermost(key)) || !entry.routine->effects.writesAnyGlobal);
  }

  bool endsObject(const Routine &routine) {
    const ir::Function &function = *routine.function;
    if (function.owner)
      return function.role == ir::Role::Destructor && !function.isGenerated;
    return knowledge_.summaryOf(routine).parameters.front().frees;
  }

  /// A function that releases no fewer of the resources that `acquirer` made than are never
  /// released, and makes none. `clearCache` frees one of ten, and is no clean-up of the rest.
  bool releasesSiblings(const Entry &entry, const FieldKey &key, const Entry &acquirer) {
    const Custody &custody = custodyOf(entry);
    const auto isSibling = [&](const Acquisition &other) {
      return groupOf(other.key) == groupOf(key);
    };
    if (entry.routine->function->name.text() == "main" || llvm::any_of(custody.acquired, isSibling))
      return false;
    int balance = 0;
    for (const Acquisition &other :
         llvm::make_filter_range(custodyOf(acquirer).acquired, isSibling)) {
      const auto isSame = [&](const FieldKey &released) {
        return outermost(released) == outermost(other.key) && released.field == other.key.field;
      };
      if (llvm::any_of(custody.released, isSame))
        ++balance;
      else if (!mayBeReleased(other.key, *acquirer.routine->unit))
        --balance;
    }
    return balance >= 0;
  }

  const Routine *cleanUpWithout(const FieldKey &key, const Entry &acquirer) {
    const ir::Unit &unit = *acquirer.routine->unit;
    const ir::Name destructor = tree_.type(groupOf(key))->destructor;
    if (destructor && tree_.routine(destructor, unit) == nullptr)
      return nullptr;
    Entries cleanUps;
    llvm::copy_if(bySubject_[groupOf(key)], std::back_inserter(cleanUps), [&](const Entry *entry) {
      return meets(entry, unit) && endsObject(*entry->routine);
    });
    if (cleanUps.empty())
      llvm::copy_if(byGroup_[groupOf(key)], std::back_inserter(cleanUps), [&](const Entry *entry) {
        return meets(entry, unit) && releasesSiblings(*entry, key, acquirer);
      });
    // The smallest is the clean-up itself, and the others call it.
    const auto smallest = std::ranges::min_element(cleanUps, {}, [](const Entry *entry) {
      return entry->record ? entry->record->result.steps : 0;
    });
    return smallest != cleanUps.end() && isSeenWhole(**smallest, key) &&
                   !touches(*(*smallest)->routine, key)
               ? (*smallest)->routine
               : nullptr;
  }

  static checks::Draft draftOf(const Acquisition &made, const Routine &cleanUp) {
    std::string name = analysis::fieldSpelling(outermost(made.key));
    if (outermost(made.key) != made.key.field)
      name += "." + made.key.field.text().rsplit('.').second.str();
    checks::Draft draft{
        .check = ir::Name(check_names::leak),
        .message = llvm::formatv(
            "{0} in '{1}' leaks, since '{2}' leaves it out{3}",
            checks::describeResource(made.space, made.family.text(), made.maker.text()), name,
            cleanUp.function->name.text(),
            checks::adviseRelease(made.family.text(), made.maker.text())),
        .claim = checks::Claim::NeverReleased,
        .event = {{{made.span, made.function, made.extent}}},
        .causes = {{made.span}},
        .yields = true,
        .isHarmlessOnce = true};
    draft.note(cleanUp.function->span,
               "this is the clean-up, and no other code is seen to release it");
    return draft;
  }

  const Passes &passes_;
  analysis::Knowledge &knowledge_;
  const analysis::Tree &tree_;
  llvm::DenseMap<ir::Name, Entries> bySubject_;
  llvm::DenseMap<ir::Name, Entries> byGroup_;  ///< The entries that release a member of the group.
  llvm::DenseMap<ir::Name, Entries> untraced_; ///< By each name that they use.
  llvm::DenseMap<std::pair<ir::Name, ir::Name>, Entries> releasers_;
};

} // namespace

std::vector<checks::Draft> forgottenMembers(const Passes &passes, analysis::Knowledge &knowledge) {
  return Search(passes, knowledge).run();
}

} // namespace cutidy::driver
