#include "analysis/analyse.h"

#include "analysis/entry_memo.h"
#include "analysis/interpreter/interpreter.h"

#include <llvm/Support/thread.h>

#include <atomic>

namespace cutidy::analysis {
namespace {

struct Entry {
  EntryResult result;
  FieldLedger ledger;
  bool isSurplus = false;
};

bool canBeEntry(const Program &program, const Routine &routine) {
  const ir::Function &function = *routine.function;
  return (function.target == ir::Target::Host || function.target == ir::Target::HostAndDevice) &&
         !function.library && !program.isRepeat(routine);
}

bool namesAny(const Program &program, const Routine &routine, const ir::Instruction &instruction,
              const FieldFacts &fields) {
  const Variable *variable = instruction.op == ir::Op::Global
                                 ? program.variable(instruction.name, *routine.unit)
                                 : nullptr;
  return (instruction.op == ir::Op::Member && fields.contains(instruction.name)) ||
         (variable != nullptr && fields.contains(variable->identity));
}

bool mentionsAny(const Program &program, const Routine &routine, const FieldFacts &fields) {
  return llvm::any_of(routine.function->code, [&](const ir::Instruction &instruction) {
    return namesAny(program, routine, instruction, fields);
  });
}

/// A template can have hundreds of instances. Those with the same types differ only in numbers.
class InstanceQuota {
public:
  bool admits(const ir::Function &function) {
    constexpr unsigned mostInAll = 12;
    constexpr unsigned mostAlike = 3;
    llvm::hash_code types(0);
    for (const ir::Local &local : function.locals)
      types = llvm::hash_combine(types, local.type.identity());
    // One macro can define many functions, so the name counts too.
    Instances &seen = seen_[{function.span.file, function.span.offset, function.name}];
    return ++seen.byTypes[types] <= mostAlike && ++seen.count <= mostInAll;
  }

private:
  struct Instances {
    unsigned count = 0;
    std::map<std::size_t, unsigned> byTypes;
  };
  llvm::DenseMap<std::tuple<ir::Name, unsigned, ir::Name>, Instances> seen_;
};

bool writesAny(const Program &program, const Routine &routine, const FieldFacts &fields) {
  bool found = false;
  forEachWrittenPlace(*routine.function, [&](const ir::Instruction &place) {
    found |= namesAny(program, routine, place, fields);
  });
  return found;
}

class Driver {
public:
  Driver(const Program &program, const ObserverFactory &makeObserver, unsigned jobs,
         bool callsCanFail, EntryMemo *memo)
      : program_(program), makeObserver_(makeObserver), jobs_(jobs), callsCanFail_(callsCanFail),
        memo_(memo), kernels_(program) {
    InstanceQuota quota;
    for (const Routine &routine : program.routines())
      if (canBeEntry(program, routine))
        entries_.push_back(
            {.result = {.entry = &routine}, .isSurplus = !quota.admits(*routine.function)});
  }

  std::vector<EntryResult> run() && {
    runWhere(FieldFacts(), [](const Entry &entry) {
      return !entry.isSurplus && entry.result.entry->effects.callsCuda;
    });
    // A field counts as device memory only once every function that names it has been seen.
    FieldFacts fields;
    const auto isStillDue = [&](const Entry &entry) {
      return entry.result.observer == nullptr &&
             (entry.isSurplus ? writesAny : mentionsAny)(program_, *entry.result.entry, fields);
    };
    for (fields = fieldFacts(); runWhere(FieldFacts(), isStillDue);)
      fields = fieldFacts();
    runWhere(fields, [&](const Entry &entry) { return entry.ledger.readsAnyOf(fields); });

    std::vector<EntryResult> results;
    for (Entry &entry : entries_)
      if (entry.result.observer != nullptr)
        results.push_back(std::move(entry.result));
    results.push_back(showSources());
    return results;
  }

private:
  [[nodiscard]] EntryResult showSources() const {
    EntryResult result{.observer = makeObserver_()};
    const FieldFacts none;
    World world(program_, none);
    const States states{State(world)};
    const ir::Instruction nothing;
    llvm::DenseMap<const ir::Unit *, std::vector<const Routine *>> routines;
    for (const Entry &entry : entries_)
      routines[entry.result.entry->unit].push_back(entry.result.entry);
    for (const ir::Unit &unit : program_.units()) {
      result.observer->observe(Source{&unit, routines[&unit]}, {states.front(), {}, nothing});
      result.observer->endStep(states);
    }
    result.observer->finish(world, true);
    return result;
  }

  [[nodiscard]] FieldFacts fieldFacts() const {
    FieldLedger all;
    for (const Entry &entry : entries_)
      all.add(entry.ledger);
    return all.fieldFacts();
  }

  /// Returns whether there were any.
  bool runWhere(const FieldFacts &fields, llvm::function_ref<bool(const Entry &)> isDue) {
    // The interpreter recurses once for each call and loop that it is inside.
    constexpr unsigned stackBytes = 64U << 20U;
    std::vector<Entry *> due;
    for (Entry &entry : entries_)
      if (isDue(entry))
        due.push_back(&entry);
    const bool anyIsDue = !due.empty();
    const std::size_t pass = EntryMemo::passOf(fields, callsCanFail_);
    if (memo_ != nullptr)
      std::erase_if(due, [&](Entry *entry) { return recall(*entry, pass); });
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
      for (std::size_t index = next++; index < due.size(); index = next++) {
        Entry &entry = *due[index];
        entry.ledger = FieldLedger();
        entry.result.observer = makeObserver_();
        World world(program_, fields);
        entry.result.ending =
            Interpreter(world, *entry.result.observer, entry.ledger, kernels_, callsCanFail_)
                .runEntry(*entry.result.entry);
      }
    };
    std::vector<llvm::thread> threads;
    while (threads.size() < std::min<std::size_t>(std::max(jobs_, 1U), due.size()))
      threads.emplace_back(std::optional(stackBytes), work);
    for (llvm::thread &thread : threads)
      thread.join();
    if (memo_ != nullptr)
      for (const Entry *entry : due)
        memo_->keep(*entry->result.entry, pass,
                    {entry->result.observer, entry->result.ending, entry->ledger});
    return anyIsDue;
  }

  bool recall(Entry &entry, std::size_t pass) const {
    const EntryMemo::Run *earlier = memo_->find(*entry.result.entry, pass);
    entry.result.isRecalled = earlier != nullptr;
    if (earlier == nullptr)
      return false;
    entry.result.observer = earlier->observer;
    entry.result.ending = earlier->ending;
    entry.ledger = earlier->ledger;
    return true;
  }

  const Program &program_;
  const ObserverFactory &makeObserver_;
  unsigned jobs_;
  bool callsCanFail_;
  EntryMemo *memo_;
  KernelSummaries kernels_;
  std::vector<Entry> entries_;
};

} // namespace

std::vector<EntryResult> analyse(const Program &program, const ObserverFactory &makeObserver,
                                 unsigned jobs, bool callsCanFail, EntryMemo *memo) {
  return Driver(program, makeObserver, jobs, callsCanFail, memo).run();
}

} // namespace cutidy::analysis
