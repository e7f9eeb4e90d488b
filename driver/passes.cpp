#include "driver/passes.h"

#include "analysis/interpreter/entry.h"
#include "analysis/ir/archive.h"
#include "driver/recorder.h"

#include <llvm/Support/thread.h>

namespace cutidy::driver {

using analysis::Routine;

namespace {

bool canBeEntry(const ir::Function &function) {
  return (function.target == ir::Target::Host || function.target == ir::Target::HostAndDevice) &&
         !function.library;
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

} // namespace

Passes::Passes(analysis::Knowledge &knowledge, analysis::KernelSummaries &kernels,
               RecordStore &store, Task task, unsigned jobs)
    : knowledge_(knowledge), kernels_(kernels), store_(store), task_(std::move(task)), jobs_(jobs) {
  for (const checks::Check &check : task_.checks)
    task_.settings = ir::digestOf(task_.settings, std::string(check.name), task_.callsCanFail);
  for (const Routine &routine : knowledge.tree().routines())
    if (canBeEntry(*routine.function))
      entries_.push_back({&routine});

  runWhere(false, [](const Entry &entry) { return entry.routine->effects.callsCuda; });
  if (!task_.infersFields)
    return;
  // A field counts as device memory only once every function that names it has been seen.
  do
    gatherFacts();
  while (runWhere(false, [&](const Entry &entry) {
    return !entry.record && namesFieldAtStake(*entry.routine);
  }));
  knowledge_.setFieldFacts(&*facts_);
  runWhere(true, [&](const Entry &entry) { return gainsFromFacts(entry); });
}

void Passes::gatherFacts() {
  const analysis::Tree &tree = knowledge_.tree();
  facts_.emplace(tree);
  gathered_.clear();
  llvm::DenseSet<std::pair<const Record *, analysis::Programs::Scope>> seen;
  for (const auto &[routine, record] : entries_)
    if (record && seen.insert({record.get(), tree.scopeOf(*routine->unit)}).second)
      facts_->add(*routine->unit, gathered_.emplace_back(record)->result.fields);
}

bool Passes::namesFieldAtStake(const Routine &routine) const {
  return llvm::any_of(routine.function->outline.references, [&](const ir::Reference &reference) {
    if (reference.kind == ir::Reference::Kind::Field)
      return facts_->isAtStake(reference.name, *routine.unit);
    const analysis::Variable *variable =
        reference.kind == ir::Reference::Kind::Global
            ? knowledge_.tree().variable(reference.name, *routine.unit)
            : nullptr;
    return variable != nullptr && facts_->isAtStake(variable->identity, *routine.unit);
  });
}

bool Passes::gainsFromFacts(const Entry &entry) const {
  return entry.record &&
         llvm::any_of(entry.record->result.fields, [&](const analysis::FieldUse &use) {
           return use.isReadUnknown && !facts_->find(use.field, *entry.routine->unit).isEmpty();
         });
}

bool Passes::runWhere(bool usesFacts, llvm::function_ref<bool(const Entry &)> isDue) {
  // One thread takes all files' copies of a function in turn, so that the rest can reuse the first
  // one's result.
  llvm::MapVector<std::uint64_t, std::vector<Entry *>> byDigest;
  for (Entry &entry : entries_)
    if (isDue(entry))
      byDigest[entry.routine->function->digest()].push_back(&entry);
  auto groups = byDigest.takeVector();
  // The heaviest go first, so that the threads end together.
  std::ranges::sort(groups, std::greater(),
                    [](const auto &group) { return group.second.front()->routine->weight; });
  inThreads(groups.size(), jobs_, [&](std::size_t index) {
    for (Entry *entry : groups[index].second)
      entry->record = resultOf(*entry->routine, usesFacts);
  });
  return !groups.empty();
}

RecordRef Passes::resultOf(const Routine &routine, bool usesFacts) {
  const std::uint64_t key = ir::digestOf(routine.function->digest(), task_.settings, usesFacts);
  if (RecordRef known = store_.recall(key, routine, knowledge_))
    return known;
  ++runs_;
  const analysis::Program program(knowledge_, *routine.unit);
  analysis::World world(program, usesFacts);
  Recorder recorder(task_.checks);
  analysis::EntryRun run = runEntry(world, routine, recorder, kernels_, task_.callsCanFail);
  RecordRef record =
      std::make_shared<Record>(Record{.key = key,
                                      .reads = program.reads(),
                                      .result = {.ending = run.ending,
                                                 .drafts = recorder.takeDrafts(),
                                                 .vouched = recorder.takeVouched(),
                                                 .fields = std::move(run.fields),
                                                 .calls = recorder.census().calls()}});
  store_.add(routine.function->span.file, record);
  return record;
}

void Passes::watch(const Entry &entry, analysis::Observer &observer) {
  knowledge_.setFieldFacts(facts_ ? &*facts_ : nullptr);
  inThreads(1, 1, [&](std::size_t) {
    const analysis::Program program(knowledge_, *entry.routine->unit);
    analysis::World world(program, facts_.has_value());
    runEntry(world, *entry.routine, observer, kernels_, task_.callsCanFail);
  });
}

} // namespace cutidy::driver
