#include "analysis/link/routine.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace cutidy::analysis {

using ir::Op;

namespace {

bool isJump(const ir::Instruction &instruction) {
  return instruction.op == Op::Jump || instruction.op == Op::Branch ||
         instruction.op == Op::LoopTest;
}

bool keepsPlace(Op op) {
  return op == Op::Index || op == Op::AddressOf || op == Op::Convert;
}

Loop describeLoop(llvm::ArrayRef<ir::Instruction> code, std::size_t head, std::size_t end) {
  constexpr std::size_t longestTinyLoop = 80;
  std::size_t exits = 0;
  bool plain = true;
  for (std::size_t position = head; position < end; ++position) {
    const ir::Instruction &instruction = code[position];
    const auto target = static_cast<std::size_t>(instruction.number);
    if (instruction.op == Op::Return || (isJump(instruction) && (target < head || target >= end)))
      ++exits;
    if (instruction.op == Op::Call || (isJump(instruction) && target > head && target <= position))
      plain = false;
  }
  return {end, exits == 1, plain && end - head <= longestTinyLoop};
}

} // namespace

bool Effects::add(const Effects &other) {
  constexpr std::size_t mostWrites = 128;
  const auto summary = [&] {
    return std::tuple(callsCuda, allocates, loops, usesPointerGlobal, writesAnyGlobal,
                      writes.size());
  };
  const auto before = summary();
  callsCuda |= other.callsCuda;
  allocates |= other.allocates;
  loops |= other.loops;
  usesPointerGlobal |= other.usesPointerGlobal;
  if (!writesAnyGlobal && this != &other)
    writes.insert_range(other.writes);
  writesAnyGlobal |= other.writesAnyGlobal || writes.size() > mostWrites;
  if (writesAnyGlobal)
    writes.clear();
  return summary() != before;
}

llvm::DenseMap<std::size_t, Loop> findLoops(const ir::Function &function) {
  std::map<std::size_t, std::size_t> ends;
  for (const auto [position, instruction] : llvm::enumerate(function.code))
    if (isJump(instruction) && std::cmp_less_equal(instruction.number, position))
      ends[instruction.number] = position + 1;
  // Loops made with goto can overlap, and then the earlier one takes in the later.
  llvm::DenseMap<std::size_t, Loop> loops;
  for (auto &[head, end] : llvm::reverse(ends)) {
    for (auto inner = ends.upper_bound(head); inner != ends.end() && inner->first < end; ++inner)
      end = std::max(end, inner->second);
    loops[head] = describeLoop(function.code, head, end);
  }
  return loops;
}

const ir::Instruction *findNamedPlace(const ir::Function &function, std::size_t position,
                                      ir::Register reg) {
  while (reg > ir::resultAddress && position-- > 0) {
    const ir::Instruction &instruction = function.code[position];
    if (instruction.result != reg)
      continue;
    if (instruction.op == Op::Member || instruction.op == Op::Global)
      return &instruction;
    reg = keepsPlace(instruction.op) ? instruction.a : 0;
  }
  return nullptr;
}

void forEachWrittenPlace(const ir::Function &function,
                         llvm::function_ref<void(const ir::Instruction &)> visit) {
  // For each register, the named places that its address lies in.
  std::vector<llvm::SmallVector<const ir::Instruction *, 2>> places(function.registers);
  const auto write = [&](ir::Register reg) {
    for (const ir::Instruction *place : places[reg])
      visit(*place);
  };
  for (const ir::Instruction &instruction : function.code) {
    llvm::SmallVector<const ir::Instruction *, 2> result;
    if (instruction.op == Op::Member || instruction.op == Op::Global ||
        keepsPlace(instruction.op)) {
      result = places[instruction.a];
      if (!keepsPlace(instruction.op))
        result.push_back(&instruction);
    } else if (instruction.op == Op::Call) {
      const ir::Call &call = function.calls[instruction.number];
      write(call.into);
      for (const ir::Argument &argument : call.arguments)
        if (!argument.readOnly)
          write(argument.value);
    } else if (instruction.op != Op::Load) {
      write(instruction.a);
      if (instruction.op == Op::Store)
        write(instruction.b);
    }
    if (instruction.result != 0)
      places[instruction.result] = std::move(result);
  }
}

} // namespace cutidy::analysis
