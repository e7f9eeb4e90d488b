#include "analysis/link/effects.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/ADT/STLExtras.h>

template <>
struct llvm::GraphTraits<cutidy::analysis::Routine *> {
  using NodeRef = cutidy::analysis::Routine *;
  using ChildIteratorType = std::vector<NodeRef>::iterator;

  // NOLINTBEGIN(readability-identifier-naming): LLVM looks for these by name.
  static NodeRef getEntryNode(NodeRef routine) { return routine; }
  static ChildIteratorType child_begin(NodeRef routine) { return routine->uses.begin(); }
  static ChildIteratorType child_end(NodeRef routine) { return routine->uses.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace cutidy::analysis {
namespace {

Weight weightOf(std::size_t instructions) {
  constexpr std::size_t small = 200;
  constexpr std::size_t medium = 1'500;
  constexpr std::size_t large = 15'000;
  if (instructions <= medium)
    return instructions <= small ? Weight::Small : Weight::Medium;
  return instructions <= large ? Weight::Large : Weight::Huge;
}

} // namespace

void Effects::add(const Effects &other) {
  constexpr std::size_t mostWrites = 128;
  callsCuda |= other.callsCuda;
  allocates |= other.allocates;
  loops |= other.loops;
  callsFramework |= other.callsFramework;
  usesPointerGlobal |= other.usesPointerGlobal;
  asksAboutPageableAccess |= other.asksAboutPageableAccess;
  selectsDevice |= other.selectsDevice;
  writesAnyGlobal |= other.writesAnyGlobal;
  if (!writesAnyGlobal)
    writes.insert_range(other.writes);
  writesAnyGlobal |= writes.size() > mostWrites;
  if (writesAnyGlobal)
    writes.clear();
}

void spreadEffects(llvm::MutableArrayRef<Routine> routines) {
  constexpr std::size_t heaviest = std::size_t{1} << 30U;
  Routine root;
  llvm::append_range(root.uses, llvm::make_pointer_range(routines));
  // Each routine's instruction count, including its callees'. `scc_iterator` visits the strongly
  // connected components with callees before their callers.
  std::vector<std::size_t> instructions(routines.size());
  std::uint32_t number = 0;
  for (auto cycle = llvm::scc_begin(&root); cycle->front() != &root; ++cycle) {
    ++number;
    Effects shared;
    // A call into a cycle of recursive functions can run every one of them.
    std::size_t wholeCycle = 0;
    for (Routine *routine : *cycle) {
      routine->cycle = number;
      wholeCycle += routine->function->outline.instructions;
    }
    for (const Routine *routine : *cycle) {
      shared.add(routine->effects);
      for (const Routine *used : routine->uses)
        shared.add(used->effects);
    }
    for (Routine *routine : *cycle) {
      std::size_t total = routine->function->outline.instructions;
      for (const auto [callee, call] :
           llvm::zip_equal(routine->callees, routine->function->outline.calls))
        if (callee.body != nullptr && callee.contract == nullptr && callee.body != routine &&
            call.kind != ir::CallKind::Launch)
          total += call.calls * (callee.body->cycle == number
                                     ? wholeCycle
                                     : instructions[callee.body - routines.data()]);
      instructions[routine - routines.data()] = std::min(total, heaviest);
      routine->weight = weightOf(total);
      routine->effects = shared;
    }
  }
}

} // namespace cutidy::analysis
