#include "checks/registry.h"
#include "checks/support/measures.h"
#include "checks/support/wording.h"

namespace cutidy::checks {
namespace {

bool isSameBuffer(const Operand &first, const Operand &second) {
  return first.object != nullptr && first.object->exact &&
         first.pointer.object == second.pointer.object &&
         first.pointer.number == second.pointer.number;
}

void checkCopy(const Transfer &copy, Context &context) {
  const Operand &to = copy.operands.front();
  const Operand &from = copy.operands.back();
  if (to.object == nullptr || !to.object->exact || to.pointer.object != from.pointer.object ||
      to.strided)
    return;
  // Copying a buffer onto itself changes nothing, and generic code does it.
  Polynomial distance = to.pointer.number - from.pointer.number;
  if (context.state().facts.range(distance).high < 0)
    distance = 0 - distance;
  if (context.state().facts.range(distance).low > 0 &&
      (isBelow(context, distance, to.bytes.number) ||
       (distance.isConstant() && distance == to.element->size && !to.bytes.number.isConstant())))
    noteOrigin(context.report(
                   to.object,
                   "copy moves {0} bytes between places that are only {1} apart, so they overlap",
                   context.print(to.bytes.number), context.print(distance)),
               context, "the buffer", to.object);
}

/// Whether the kernel writes the buffer at an index that it loads from memory. Such indices may
/// well keep the elements that it writes apart from those that it reads.
bool scatters(const analysis::Binding &binding, analysis::ObjectId buffer) {
  if (binding.footprint == nullptr)
    return false;
  const analysis::Footprint &kernel = *binding.footprint;
  llvm::DenseSet<analysis::Formula> known;
  for (const auto &each : {kernel.threadIdx, kernel.blockIdx, kernel.blockDim, kernel.gridDim})
    known.insert_range(each);
  for (const analysis::Footprint::Given &given : kernel.givens)
    known.insert(given.variable);
  for (const analysis::Footprint::Loop &loop : kernel.loops)
    known.insert(loop.counter);
  const auto isLoaded = [&](analysis::Formula part) {
    return kernel.formulas[part].op == analysis::Operator::Leaf &&
           !kernel.formulas.constantOf(part) && !known.contains(part);
  };
  return llvm::any_of(kernel.accesses, [&](const analysis::Footprint::Access &access) {
    return access.writes && binding.buffers[access.buffer].object == buffer &&
           llvm::any_of(kernel.formulas.partsOf(access.offset), isLoaded);
  });
}

void checkRestricted(const Launch &launch, Context &context) {
  for (const Operand &output : launch.pointers)
    for (const Operand &other : launch.pointers)
      if (&output != &other && output.writes && other.isUsed &&
          (output.isRestrict || other.isRestrict) && isSameBuffer(output, other) &&
          !scatters(launch.binding, output.pointer.object)) {
        context.report(output.object,
                       "{0} is given {1} twice and writes to it, but a __restrict__ parameter "
                       "promises a buffer of its own",
                       actionOf(launch), nameOf(context, output));
        return;
      }
}

} // namespace

void aliasedBuffers(const Event &event, Context &context) {
  if (const auto *launch = std::get_if<Launch>(&event))
    checkRestricted(*launch, context);
  if (const auto *copy = std::get_if<Transfer>(&event);
      copy != nullptr && copy->isCopy && cudaOperands(event).size() == 2)
    checkCopy(*copy, context);
  if (const auto *relation = std::get_if<analysis::Relation>(&event);
      relation != nullptr && relation->verb == contracts::Verb::Apart &&
      isSameBuffer(relation->first, relation->second))
    context.report(relation->first.object,
                   "{0} is given {1} as both input and output, but cannot work in place",
                   relation->contract->name, nameOf(context, relation->first));
}

} // namespace cutidy::checks
