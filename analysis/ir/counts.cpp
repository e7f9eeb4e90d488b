#include "analysis/ir/counts.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace cutidy::ir {
namespace {

/// Moves `position` back to the instruction that sets the register, looking through conversions.
const Instruction *definitionOf(const Body &body, std::size_t &position, Register wanted) {
  while (wanted > resultAddress && position-- > 0) {
    const Instruction &instruction = body.code[position];
    if (instruction.result != wanted)
      continue;
    if (instruction.op != Op::Convert)
      return &instruction;
    wanted = instruction.a;
  }
  return nullptr;
}

llvm::SmallVector<const Instruction *> partsThrough(llvm::ArrayRef<Op> operators, const Body &body,
                                                    std::size_t position, Register number) {
  constexpr std::size_t mostParts = 16;
  llvm::SmallVector<const Instruction *> parts;
  llvm::SmallVector<std::pair<std::size_t, Register>> left = {{position, number}};
  while (!left.empty()) {
    const auto [end, wanted] = left.pop_back_val();
    std::size_t at = end;
    const Instruction *part = definitionOf(body, at, wanted);
    if (part != nullptr && llvm::is_contained(operators, part->op) &&
        parts.size() + left.size() < mostParts)
      left.append({{at, part->a}, {at, part->b}});
    else if (part != nullptr && (part->op == Op::Constant || part->op == Op::SizeOf))
      parts.push_back(part);
    else
      parts.push_back(sourceOfNumber(body, end, wanted));
  }
  return parts;
}

void addSources(std::vector<const Instruction *> &sources,
                llvm::ArrayRef<const Instruction *> parts) {
  llvm::copy_if(parts, std::back_inserter(sources), [](const Instruction *part) {
    return part != nullptr && part->op != Op::Constant && part->op != Op::SizeOf;
  });
}

/// "Grid.sides[2]" for the address of `grid->sides[2]`. Empty unless the index is a constant and
/// the array is a member.
Name nameOfElement(const Body &body, const Instruction &element) {
  std::size_t arrayAt = &element - body.code.data();
  std::size_t indexAt = arrayAt;
  const Instruction *array = definitionOf(body, arrayAt, element.a);
  const Instruction *index = definitionOf(body, indexAt, element.b);
  if (array == nullptr || array->op != Op::Member || !array->name || index == nullptr ||
      index->op != Op::Constant)
    return {};
  return Name(array->name.str() + "[" + std::to_string(index->number) + "]");
}

} // namespace

const Instruction *sourceOfNumber(const Body &body, std::size_t position, Register number) {
  const Instruction *source = definitionOf(body, position, number);
  if (source == nullptr || source->op != Op::Load)
    return source != nullptr && source->op == Op::Call ? source : nullptr;
  source = definitionOf(body, position, source->a);
  if (source != nullptr && source->op == Op::Index)
    return nameOfElement(body, *source) ? source : nullptr;
  return source != nullptr && llvm::is_contained({Op::Local, Op::Member, Op::Global}, source->op)
             ? source
             : nullptr;
}

llvm::SmallVector<const Instruction *> partsOf(const Body &body, std::size_t position,
                                               Register number) {
  return partsThrough({Op::Multiply, Op::Add, Op::Subtract}, body, position, number);
}

std::vector<const Instruction *> countsIn(const Body &body) {
  std::vector<const Instruction *> counts;
  const auto isUnit = [](const Instruction *factor) {
    return factor != nullptr && factor->op == Op::SizeOf && factor->number > 1;
  };
  for (const auto [position, product] : llvm::enumerate(body.code))
    if (product.op == Op::Multiply &&
        llvm::any_of(partsThrough({Op::Multiply}, body, position + 1, product.result), isUnit))
      addSources(counts, partsOf(body, position + 1, product.result));
  return counts;
}

std::vector<const Instruction *> byteCountsIn(const Body &body) {
  std::vector<const Instruction *> counts;
  for (const auto [position, quotient] : llvm::enumerate(body.code)) {
    std::size_t at = position;
    if (const Instruction *unit =
            quotient.op == Op::Divide ? definitionOf(body, at, quotient.b) : nullptr;
        unit != nullptr && unit->op == Op::SizeOf && unit->number > 1)
      addSources(counts, partsOf(body, position, quotient.a));
  }
  return counts;
}

std::vector<const Instruction *> indicesIn(const Body &body) {
  std::vector<const Instruction *> indices;
  for (const auto [position, element] : llvm::enumerate(body.code))
    if (element.op == Op::Index && element.number > 1)
      addSources(indices, partsOf(body, position, element.b));
  llvm::DenseSet<std::int64_t> variables;
  for (const Instruction *index : indices)
    if (index->op == Op::Local)
      variables.insert(index->number);
  for (const auto [position, test] : llvm::enumerate(body.code))
    if (const Instruction *index =
            test.op == Op::Less ? sourceOfNumber(body, position, test.a) : nullptr;
        index != nullptr && index->op == Op::Local && variables.contains(index->number))
      addSources(indices, partsOf(body, position, test.b));
  return indices;
}

bool isSameSource(const Body &body, const Instruction &first, const Instruction &second) {
  if (first.op == second.op && (first.op == Op::Call || first.op == Op::Index))
    return sharedNameOf(body, first) && sharedNameOf(body, first) == sharedNameOf(body, second);
  return std::tie(first.op, first.number, first.name) ==
         std::tie(second.op, second.number, second.name);
}

Name sharedNameOf(const Body &body, const Instruction &source) {
  if (source.op == Op::Index)
    return nameOfElement(body, source);
  if (source.op != Op::Call)
    return source.op == Op::Member ? source.name : Name();
  // With arguments, as in `getOption("bytes")`, a function can give numbers of any kind.
  const Call &call = body.calls[source.number];
  return call.kind != CallKind::Library && call.arguments.size() == (call.owner ? 1U : 0U)
             ? call.callee
             : Name();
}

} // namespace cutidy::ir
