#pragma once

#include "analysis/analyse.h"
#include "analysis/field_ledger.h"

#include <map>

namespace cutidy::analysis {

/// While one file is being edited, keeps the results of the entries that never run its code or
/// name its variables. The units and contracts of each program must outlive it.
class EntryMemo {
public:
  struct Run {
    std::shared_ptr<Observer> observer;
    Ending ending = Ending::Whole;
    FieldLedger ledger;
  };

  explicit EntryMemo(ir::Name edited) : edited_(edited) {}

  /// For each version of the program, before it is analysed.
  void begin(std::shared_ptr<const Program> program);

  /// Tells apart the passes over one entry.
  static std::size_t passOf(const FieldFacts &fields, bool callsCanFail);
  /// Null if the entry has to be run.
  [[nodiscard]] const Run *find(const Routine &entry, std::size_t pass) const;
  void keep(const Routine &entry, std::size_t pass, Run run);

private:
  using Key = std::tuple<const void *, const void *, std::size_t>;

  static Key keyOf(const Routine &entry, std::size_t pass);
  [[nodiscard]] bool isEdited(const Program &program, const Routine &routine) const;
  /// The edited file's macros and types can change a function that is written elsewhere.
  bool hasChanged(const Routine &routine);

  ir::Name edited_;
  std::vector<std::shared_ptr<const Program>> programs_; ///< Results point into them.
  llvm::DenseSet<const Routine *> affected_;
  std::map<Key, std::uint64_t> firstDigests_;
  std::map<Key, Run> runs_;
};

} // namespace cutidy::analysis
