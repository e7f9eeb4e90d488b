// Thread: branches, loops and the frames of calls.

#include "analysis/kernels/induction.h"
#include "analysis/kernels/thread.h"
#include "analysis/machine/arithmetic.h"
#include "analysis/machine/machine.h"
#include "contracts/launch_limits.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cutidy::analysis {

using ir::Op;
using Kind = ThreadValue::Kind;

namespace {

constexpr std::size_t mostSteps = 40'000;

/// The range of a cell's number. A 64-bit one is kept as a whole number that may be negative.
Range rangeOf(const ThreadCell &cell) {
  return isInteger(cell.type) && cell.type->size < pointerSize ? representableBy(cell.type)
                                                               : Range();
}

} // namespace

Footprint Thread::footprintOf(const Routine &kernel, const Program &program) {
  Footprint footprint;
  for (std::size_t axis = 0; axis < axes; ++axis) {
    const auto threads = static_cast<std::int64_t>(contracts::largestBlock.at(axis));
    const auto blocks = static_cast<std::int64_t>(contracts::largestGrid.at(axis));
    // A search for elements that the launch leaves out asks about one thread and block too many.
    footprint.threadIdx.at(axis) = footprint.formulas.variable({0, threads});
    footprint.blockIdx.at(axis) = footprint.formulas.variable({0, blocks});
    footprint.blockDim.at(axis) = footprint.formulas.variable({1, threads});
    footprint.gridDim.at(axis) = footprint.formulas.variable({1, blocks});
  }
  Thread thread(footprint, program);
  Reached state{std::in_place};
  llvm::SmallVector<ThreadValue> arguments;
  for (std::uint32_t index = 0; index < kernel.function->parameters; ++index) {
    const ir::Local &parameter = kernel.body().locals[index];
    const ir::Type *type = program.type(parameter.type);
    if (!parameter.isReference) {
      arguments.push_back(thread.memory_.argument({index, std::nullopt, type->size}, type));
      continue;
    }
    arguments.push_back(thread.memory_.reserve(1));
    thread.memory_.store(*state, arguments.back(), program.elementOf(type),
                         {Kind::Argument, index});
  }
  thread.enter(state, kernel, arguments, {});
  return footprint;
}

ThreadValue Thread::enter(Reached &state, const Routine &callee,
                          llvm::ArrayRef<ThreadValue> arguments, const ThreadValue &into) {
  if (!state)
    return {};
  program_.enter(callee);
  const ir::Body &body = callee.body();
  const ThreadValue first = memory_.reserve(body.locals.size());
  Call call{.routine = &callee, .caller = call_, .firstLocal = first.base};
  const llvm::SaveAndRestore inside(call_, &call);
  const llvm::SaveAndRestore context(context_, formulas_.both(context_, state->guard));

  // A statement that did not parse may have been a guard.
  footprint_.isWhole &= !callee.function->broken;
  ThreadState inner{.guard = callee.function->hasBlindSpot ? formulas_.unknownCondition() : always,
                    .cells = std::move(state->cells)};
  set(inner, ir::resultAddress, into);
  for (const auto [index, value] :
       llvm::enumerate(arguments.take_front(callee.function->parameters)))
    memory_.store(inner, {Kind::Local, static_cast<std::uint32_t>(first.base + index)},
                  program_.type(body.locals[index].type), value);
  run(std::move(inner), 0, body.code.size());

  const auto returned = call.landings.find(body.code.size());
  if (returned == call.landings.end()) {
    state.reset();
    return {};
  }
  state->guard = formulas_.both(state->guard, returned->second.guard);
  state->cells = std::move(returned->second.cells);
  std::erase_if(state->cells, [&](const ThreadCell &cell) {
    return cell.local >= first.base && cell.local < first.base + body.locals.size();
  });
  return returned->second.registers.front();
}

void Thread::jump(ThreadState state, std::size_t target) {
  if (state.guard == never)
    return;
  const std::vector<ir::Instruction> &code = call_->routine->body().code;
  // A function's result travels in register 0.
  state.registers.resize(target < code.size() ? code[target].number : 1);
  if (const auto waiting = call_->landings.find(target); waiting != call_->landings.end())
    memory_.join(waiting->second, state);
  else
    call_->landings.emplace(target, std::move(state));
}

void Thread::branch(Reached &state, const ir::Instruction &test) {
  if (!state)
    return;
  const Formula condition = memory_.truthOf(get(*state, test.a));
  for (const bool outcome : {true, false})
    for (const Test &implied :
         formulas_.impliedTests(outcome ? condition : formulas_.negation(condition)))
      footprint_.branches.try_emplace(implied.comparison, &test);
  ThreadState leaving = *state;
  leaving.guard = formulas_.both(state->guard, formulas_.negation(condition));
  jump(std::move(leaving), test.number);
  state->guard = formulas_.both(state->guard, condition);
  if (state->guard == never)
    state.reset();
}

void Thread::run(Reached state, std::size_t position, std::size_t end) {
  const ir::Body &body = call_->routine->body();
  for (; position < end; ++position) {
    const ir::Instruction &instruction = body.code[position];
    call_->instruction = &instruction;
    if (instruction.op == Op::Label) {
      if (state)
        jump(std::move(*state), position);
      auto landed = call_->landings.extract(position);
      state = landed ? Reached(std::move(landed.mapped())) : std::nullopt;
    }
    if (!state)
      continue;
    constexpr std::size_t cellsPerStep = 32;
    steps_ += 1 + state->cells.size() / cellsPerStep;
    if (steps_ > mostSteps || formulas_.isFull()) {
      footprint_.isWhole = false;
      return;
    }
    if (const auto loop = body.loops.find(position); loop != body.loops.end()) {
      runLoop(std::move(*state), position, loop->second.end);
      state.reset();
      position = loop->second.end - 1;
    } else if (instruction.op == Op::Branch || instruction.op == Op::LoopTest) {
      branch(state, instruction);
    } else if (instruction.op == Op::Jump) {
      jump(std::move(*state), instruction.number);
      state.reset();
    } else if (instruction.op == Op::Return) {
      state->registers = {get(*state, instruction.a)};
      jump(std::move(*state), body.code.size());
      state.reset();
    } else {
      execute(state, instruction);
    }
  }
}

/// Runs one iteration, and gives the states that leave it. The one at `head` goes round again.
Thread::Landings Thread::iterate(ThreadState state, std::size_t head, std::size_t end,
                                 Formula entered) {
  const llvm::SaveAndRestore context(context_, entered);
  Landings outside = std::exchange(call_->landings, {});
  state.guard = always;
  run(std::move(state), head + 1, end);
  return std::exchange(call_->landings, std::move(outside));
}

/// Turns the state before a loop into the state at the start of iteration `counter`, and gives the
/// positions of the cells that the loop changes.
std::vector<std::size_t> Thread::generalise(ThreadState &state, std::size_t head, std::size_t end,
                                            Formula counter) {
  const auto firstInLoop = static_cast<Formula>(formulas_.size());
  ThreadState start = state;
  for (ThreadCell &cell : start.cells)
    if (cell.value.kind == Kind::Number || cell.value.kind == Kind::Buffer)
      cell.value.number = formulas_.variable(rangeOf(cell));
  const llvm::SaveAndRestore rehearsal(isRehearsal_, true);
  const Landings after = iterate(start, head, end, always);
  const auto again = after.find(head);
  if (again == after.end())
    return {};

  // A write into a by-value argument or a zeroed array shows as a new cell beside the old one.
  const std::size_t known = state.cells.size();
  for (const ThreadCell &cell : again->second.cells)
    if (llvm::any_of(start.cells, [&](const ThreadCell &old) { return old.local == cell.local; }) &&
        llvm::none_of(start.cells, [&](const ThreadCell &old) {
          return old.local == cell.local && old.offset == cell.offset && old.type == cell.type;
        })) {
      memory_.lose(cell.value);
      state.cells.push_back({cell.local, cell.offset, cell.type});
    }

  std::vector<std::size_t> changed;
  llvm::DenseMap<Formula, Formula> fixed;
  // An argument that is first read inside the loop is no less fixed for that.
  for (const Footprint::Given &given : footprint_.givens)
    fixed[given.variable] = given.variable;
  for (std::size_t index = 0; index < known; ++index) {
    if (const ThreadCell &cell = start.cells[index]; !llvm::is_contained(again->second.cells, cell))
      changed.push_back(index);
    else if (cell.value.number >= firstInLoop)
      fixed[cell.value.number] = state.cells[index].value.number;
  }
  Induction induction(formulas_, counter, firstInLoop, std::move(fixed));
  for (const std::size_t index : changed) {
    ThreadCell &cell = state.cells[index];
    const ThreadValue placeholder = start.cells[index].value;
    const ThreadValue next = memory_.load(
        again->second, {Kind::Local, cell.local, formulas_.constant(cell.offset)}, cell.type);
    if (placeholder == cell.value || next.kind != placeholder.kind ||
        next.base != placeholder.base) {
      memory_.lose(next);
      memory_.lose(std::exchange(cell.value, {}));
    } else if (const auto value =
                   induction.closedForm(cell.value.number, placeholder.number, next.number)) {
      cell.value.number = formulas_.fit(*value, rangeOf(cell));
    } else {
      cell.value.number = formulas_.variable(rangeOf(cell));
    }
  }
  return changed;
}

void Thread::runLoop(ThreadState state, std::size_t head, std::size_t end) {
  const Formula counter = formulas_.variable({0, std::numeric_limits<std::int32_t>::max()});
  const std::vector<std::size_t> changed = generalise(state, head, end, counter);
  const Formula entered = formulas_.both(context_, state.guard);
  const std::size_t index = footprint_.loops.size();
  const llvm::SaveAndRestore around(loops_);
  if (!isRehearsal_) {
    loops_.push_back(index);
    footprint_.loops.push_back({counter, entered, formulas_.unknownCondition()});
  }
  Landings exits = iterate(state, head, end, entered);
  const auto again = exits.extract(head);
  if (!isRehearsal_ && steps_ <= mostSteps && !formulas_.isFull())
    footprint_.loops[index].continues = again ? again.mapped().guard : never;

  // The iteration in which a thread leaves is not worked out. So what depends on it is unknown
  // afterwards, and so is the way out, if there are several.
  llvm::DenseMap<Formula, Formula> afterwards{{counter, formulas_.variable(Range::atLeast(0))}};
  Formula remaining = state.guard;
  std::size_t left = exits.size();
  for (auto &[target, exit] : exits) {
    for (ThreadCell &cell : exit.cells) {
      if (cell.value.kind == Kind::Fork && !llvm::is_contained(state.cells, cell))
        memory_.lose(std::exchange(cell.value, {}));
      cell.value.number = formulas_.substitute(cell.value.number, afterwards);
    }
    for (ThreadValue &value : exit.registers)
      value.number = formulas_.substitute(value.number, afterwards);
    const Formula isTaken = --left == 0 ? always : formulas_.unknownCondition();
    exit.guard = formulas_.both(remaining, isTaken);
    remaining = formulas_.both(remaining, formulas_.negation(isTaken));
    jump(std::move(exit), target);
  }
}

} // namespace cutidy::analysis
