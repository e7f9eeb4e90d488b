#include "driver/passes.h"

#include "analysis/interpreter/entry.h"
#include "analysis/ir/archive.h"
#include "analysis/ir/instance_budget.h"
#include "contracts/table.h"
#include "driver/crashes.h"
#include "driver/recorder.h"

#include <llvm/Support/thread.h>

namespace cutidy::driver {

using analysis::Routine;

namespace {

/// An overload of one of CUDA's functions is most often from a copy of an old toolkit's header.
bool canBeEntry(const ir::Function &function) {
  const llvm::StringRef name = function.name.text();
  return (function.target == ir::Target::Host || function.target == ir::Target::HostAndDevice) &&
         !function.library &&
         (function.owner || !contracts::isCudaFunction(name.substr(name.rfind(':') + 1)));
}

/// Calls `work` for each number below `count`, on threads with room for the interpreter's
/// recursion.
void inThreads(std::size_t count, unsigned jobs, llvm::function_ref<void(std::size_t)> work) {
  constexpr unsigned stackBytes = 64U << 20U;
  std::atomic<std::size_t> next = 0;
  std::vector<llvm::thread> threads;
  while (threads.size() < std::min<std::size_t>(std::max(jobs, 1U), count))
    threads.emplace_back(std::optional(stackBytes), [&] {
      for (std::size_t index = next++; index < count; index = next++)
        work(index);
    });
  for (llvm::thread &thread : threads)
    thread.join();
}

/// The entries that come from one piece of text: the files' copies of a header's function, or the
/// instantiations of a template.
using Group = std::vector<Entry *>;

/// Gives each group to one thread, so that a later copy can reuse the first one's result. Returns
/// false if no entry `isDue`.
bool forEachGroup(std::vector<Entry> &entries, llvm::function_ref<bool(const Entry &)> isDue,
                  unsigned jobs, llvm::function_ref<void(const Group &)> work) {
  llvm::MapVector<std::tuple<ir::Name, unsigned, ir::Name>, Group> byPlace;
  for (Entry &entry : entries) {
    const ir::Function &function = *entry.routine->function;
    // One macro can define many functions, so the name counts too.
    if (isDue(entry))
      byPlace[{function.span.file, function.span.offset, function.name}].push_back(&entry);
  }
  auto groups = byPlace.takeVector();
  // The heaviest go first, so that the threads end together.
  std::ranges::sort(groups, std::greater(),
                    [](const auto &group) { return group.second.front()->routine->weight; });
  inThreads(groups.size(), jobs, [&](std::size_t index) { work(groups[index].second); });
  return !groups.empty();
}

/// A digest that is the same for instantiations whose variables have the same types.
std::uint64_t signatureOf(const Routine &routine) {
  ir::Writer writer;
  for (const ir::Local &local : routine.body().locals)
    writer.write(local.type);
  return writer.digest();
}

} // namespace

Passes::Passes(analysis::Knowledge &knowledge, analysis::KernelSummaries &kernels,
               RecordStore &store, Task task, unsigned jobs)
    : knowledge_(knowledge), kernels_(kernels), store_(store), task_(std::move(task)), jobs_(jobs) {
  for (const checks::Check &check : task_.checks)
    task_.settings = ir::digestOf(task_.settings, std::string(check.name), task_.callsCanFail);
  // A macro such as `HOST_DEVICE` is empty outside CUDA files, so a plain C++ file's copy of the
  // function looks like host code. The CUDA file's copy tells the truth.
  llvm::DenseSet<std::pair<ir::Name, unsigned>> forDevice;
  for (const Routine &routine : knowledge.tree().routines())
    if (routine.function->target != ir::Target::Host)
      forDevice.insert({routine.function->span.file, routine.function->span.offset});
  for (const Routine &routine : knowledge.tree().routines())
    if (const ir::Function &function = *routine.function;
        canBeEntry(function) && (!task_.only || task_.only->contains(&routine)) &&
        (function.target != ir::Target::Host || function.span.length == 0 ||
         !forDevice.contains({function.span.file, function.span.offset})))
      entries_.push_back({&routine});

  runFirstPass();
  if (!task_.infersFields)
    return;
  // A field counts as device memory only once every function that names it has been seen.
  do
    gatherFacts();
  while (runWhere(false,
                  [&](const Entry &entry) { return !entry.record && namesFieldAtStake(entry); }));
  knowledge_.setFieldFacts(&*facts_, &*habits_);
  runWhere(true, [&](const Entry &entry) { return gainsFromFacts(entry); });
}

void Passes::gatherFacts() {
  const analysis::Tree &tree = knowledge_.tree();
  facts_.emplace(tree);
  habits_.emplace(tree);
  gathered_.clear();
  llvm::DenseSet<std::pair<const Record *, analysis::Programs::Scope>> seen;
  for (const auto &[routine, record, isRationed] : entries_) {
    if (!record || !seen.insert({record.get(), tree.scopeOf(*routine->unit)}).second)
      continue;
    facts_->add(*routine->unit, gathered_.emplace_back(record)->result.fields);
    if (routine->effects.callsCuda)
      habits_->add(*routine->unit, record->result.fields);
  }
}

bool Passes::namesFieldAtStake(const Entry &entry) const {
  using Kind = ir::Reference::Kind;
  const Routine &routine = *entry.routine;
  // Even a rationed function must be seen if it may store something else in the field.
  const Kind field = entry.isRationed ? Kind::WrittenField : Kind::Field;
  const Kind global = entry.isRationed ? Kind::WrittenGlobal : Kind::Global;
  return llvm::any_of(routine.function->outline.references, [&](const ir::Reference &reference) {
    if (reference.kind == field)
      return facts_->isAtStake(reference.name, *routine.unit);
    const analysis::Variable *variable =
        reference.kind == global ? knowledge_.tree().variable(reference.name, *routine.unit)
                                 : nullptr;
    return variable != nullptr && facts_->isAtStake(variable->identity, *routine.unit);
  });
}

bool Passes::gainsFromFacts(const Entry &entry) const {
  return entry.record &&
         llvm::any_of(entry.record->result.fields, [&](const analysis::FieldUse &use) {
           return use.isReadUnknown && knowledge_.fieldFact(use.key, *entry.routine->unit)
                                           .holdsInEntry(entry.routine->effects.callsCuda);
         });
}

void Passes::runFirstPass() {
  constexpr std::size_t stepsPerTemplate = 1'000'000;
  const auto callsCuda = [](const Entry &entry) { return entry.routine->effects.callsCuda; };
  forEachGroup(entries_, callsCuda, jobs_, [&](const Group &group) {
    // Each program has a budget of its own, so that an unrelated one cannot use it up.
    std::map<analysis::Programs::Scope, ir::InstanceBudget> budgets;
    llvm::DenseSet<std::pair<analysis::Programs::Scope, const ir::Function *>> admitted;
    for (Entry *entry : group) {
      const Routine &routine = *entry->routine;
      const analysis::Programs::Scope scope = knowledge_.tree().scopeOf(*routine.unit);
      entry->isRationed = task_.rationsTemplates && group.size() > 1 &&
                          routine.function->isInstance &&
                          !admitted.contains({scope, routine.function}) &&
                          !budgets[scope].admits(signatureOf(routine), stepsPerTemplate);
      if (entry->isRationed)
        continue;
      entry->record = resultOf(routine, /*usesFacts=*/false);
      if (admitted.insert({scope, routine.function}).second)
        budgets[scope].charge(entry->record->result.steps);
    }
  });
}

bool Passes::runWhere(bool usesFacts, llvm::function_ref<bool(const Entry &)> isDue) {
  return forEachGroup(entries_, isDue, jobs_, [&](const Group &group) {
    for (Entry *entry : group)
      entry->record = resultOf(*entry->routine, usesFacts);
  });
}

RecordRef Passes::resultOf(const Routine &routine, bool usesFacts) {
  const std::uint64_t key = ir::digestOf(routine.function->digest(), task_.settings, usesFacts);
  if (RecordRef known = store_.recall(key, routine, knowledge_))
    return known;
  ++runs_;
  const analysis::Program program(knowledge_, *routine.unit);
  analysis::World world(program, usesFacts, routine.effects.callsCuda);
  Recorder recorder(task_.checks);
  analysis::EntryRun run;
  nameOnCrash(*routine.function,
              [&] { run = runEntry(world, routine, recorder, kernels_, task_.callsCanFail); });
  RecordRef record =
      std::make_shared<Record>(Record{.key = key,
                                      .reads = program.reads(),
                                      .result = {.ending = run.ending,
                                                 .steps = run.steps,
                                                 .drafts = recorder.takeDrafts(),
                                                 .vouched = recorder.takeVouched(),
                                                 .rightCalls = recorder.takeRightCalls(),
                                                 .fields = std::move(run.fields),
                                                 .custody = std::move(run.custody),
                                                 .calls = recorder.census().calls(),
                                                 .skipsRelease = recorder.skipsRelease(routine)}});
  store_.add(routine.function->span.file, record);
  return record;
}

void Passes::watch(const Entry &entry, analysis::Observer &observer) {
  knowledge_.setFieldFacts(facts_ ? &*facts_ : nullptr, habits_ ? &*habits_ : nullptr);
  inThreads(1, 1, [&](std::size_t) {
    const analysis::Program program(knowledge_, *entry.routine->unit);
    analysis::World world(program, facts_.has_value(), entry.routine->effects.callsCuda);
    runEntry(world, *entry.routine, observer, kernels_, task_.callsCanFail);
  });
}

} // namespace cutidy::driver
