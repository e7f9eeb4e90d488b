// Thread: calls of device functions and intrinsics.

#include "analysis/kernels/thread.h"
#include "analysis/machine/arithmetic.h"

namespace cutidy::analysis {

using contracts::Intrinsic;

namespace {

/// The type `thread_block_tile<32>` does not say which group the tile was cut from. If that was the
/// block, the tile's width is stored in the variable as this type, for `meta_group_rank` to read.
const ir::Type tileWidth{.kind = ir::TypeKind::Signed, .size = 4};

/// 32 for a `thread_block_tile<32, thread_block>`.
std::optional<std::int64_t> widthInBlock(const ir::Type *tile) {
  llvm::StringRef arguments = tile->spelling.text().split('<').second;
  std::int64_t width = 0;
  const bool isOfBlock = !arguments.consumeInteger(10, width) && !arguments.contains('<') &&
                         arguments.ends_with("thread_block>");
  return isOfBlock ? std::optional(width) : std::nullopt;
}

} // namespace

Formula Thread::flatten(const AxisFormulas &index, const AxisFormulas &sizes) {
  Formula flat = never;
  for (std::size_t axis = axes; axis-- > 0;)
    flat = formulas_.binary(
        Operator::Add, formulas_.binary(Operator::Multiply, flat, sizes.at(axis)), index.at(axis));
  return flat;
}

Formula Thread::product(const AxisFormulas &sizes) {
  Formula all = always;
  for (const Formula size : sizes)
    all = formulas_.binary(Operator::Multiply, all, size);
  return all;
}

std::optional<ThreadValue> Thread::callIntrinsic(Reached &state, const ir::Call &call,
                                                 const ir::Type *result) {
  const Intrinsic intrinsic = contracts::intrinsicOf(call.name.text());
  if (!state || intrinsic == Intrinsic::Trap) {
    if (state)
      llvm::append_range(footprint_.fatalTests, formulas_.impliedTests(state->guard));
    state.reset();
    return ThreadValue();
  }
  if (intrinsic == Intrinsic::ForgetParent) {
    const auto width = widthInBlock(program_.elementOf(program_.type(call.arguments.front().type)));
    if (!width)
      return std::nullopt;
    memory_.store(*state, get(*state, call.into), &tileWidth,
                  ThreadValue::of(formulas_.constant(*width)));
    return ThreadValue();
  }
  // `std::min` takes and gives references.
  const bool isIndirect = result->kind == ir::TypeKind::Pointer;
  const ir::Type *type = isIndirect ? program_.elementOf(result) : result;
  if (intrinsic == Intrinsic::None || !isInteger(type))
    return std::nullopt;
  const auto operand = [&](std::size_t index) {
    ThreadValue value;
    if (index < call.arguments.size()) {
      value = get(*state, call.arguments[index].value);
      if (call.arguments[index].byReference) {
        touch(*state, value, type, /*writes=*/false);
        value = memory_.load(*state, value, type);
      }
    }
    // `min(int, unsigned)` compares both as unsigned.
    return fitted(memory_.numberOf(value, type), type);
  };
  const auto binary = [&](Operator op) {
    const Formula first = operand(0);
    return formulas_.binary(op, first, operand(1));
  };
  const auto rankInBlock = [&] { return flatten(footprint_.threadIdx, footprint_.blockDim); };
  const auto perBlock = [&](Formula blocks) {
    return formulas_.binary(Operator::Multiply, blocks, product(footprint_.blockDim));
  };
  const auto perTile = [&](Formula threads) {
    const ThreadValue tile = get(*state, call.arguments.front().value);
    return formulas_.binary(Operator::Divide, threads,
                            memory_.numberOf(memory_.load(*state, tile, &tileWidth), &tileWidth));
  };
  footprint_.readsGridSize |= intrinsic == Intrinsic::ThreadsInGrid;
  Formula value = never;
  switch (intrinsic) {
  case Intrinsic::Minimum:
    value = binary(Operator::Minimum);
    break;
  case Intrinsic::Maximum:
    value = binary(Operator::Maximum);
    break;
  case Intrinsic::Multiply:
    value = binary(Operator::Multiply);
    break;
  case Intrinsic::Absolute:
    value = operand(0);
    value = formulas_.binary(Operator::Maximum, value,
                             formulas_.binary(Operator::Subtract, never, value));
    break;
  case Intrinsic::RankInBlock:
    value = rankInBlock();
    break;
  case Intrinsic::RankOfTile:
    value = perTile(rankInBlock());
    break;
  case Intrinsic::TilesInParent:
    value = perTile(formulas_.binary(Operator::Subtract, perBlock(always), always));
    value = formulas_.binary(Operator::Add, value, always);
    break;
  case Intrinsic::RankInGrid:
    value = perBlock(flatten(footprint_.blockIdx, footprint_.gridDim));
    value = formulas_.binary(Operator::Add, value, rankInBlock());
    break;
  default:
    value = perBlock(intrinsic == Intrinsic::ThreadsInGrid ? product(footprint_.gridDim) : always);
  }
  const ThreadValue number = ThreadValue::of(fitted(value, type));
  if (!isIndirect)
    return number;
  const ThreadValue referent = memory_.reserve(1);
  memory_.store(*state, referent, type, number);
  return referent;
}

ThreadValue Thread::call(Reached &state, const ir::Instruction &instruction) {
  const ir::Call &call = call_->routine->body().calls[instruction.number];
  const Callee &callee = call_->routine->callees[call.link];
  if (call.kind == ir::CallKind::Library)
    if (const auto result = callIntrinsic(state, call, program_.type(instruction.type)))
      return *result;
  if (!state)
    return {};
  llvm::SmallVector<ThreadValue> arguments;
  for (const ir::Argument &argument : call.arguments)
    arguments.push_back(get(*state, argument.value));

  bool isFollowed = callee.body != nullptr && !callee.body->function->isVariadic &&
                    !callee.body->function->differsOnDevice &&
                    (call.kind == ir::CallKind::Direct || call.kind == ir::CallKind::Library);
  for (const Call *running = call_; running != nullptr; running = running->caller)
    isFollowed &= running->routine != callee.body;
  if (isFollowed)
    return enter(state, *callee.body, arguments, get(*state, call.into));

  // An atomic operation or `__ldg` touches one element, as its contract says.
  if (const contracts::Contract *contract = callee.contract;
      contract != nullptr && !arguments.empty() && !contract->clauses.empty() &&
      llvm::all_of(contract->clauses, [](const contracts::Clause &clause) {
        const contracts::Term *bytes = clause.find(contracts::Key::Bytes);
        return bytes != nullptr && bytes->kind == contracts::Term::Kind::ElementSize;
      })) {
    const ir::Type *element = program_.elementOf(program_.type(call.arguments.front().type));
    touch(*state, arguments.front(), element,
          contract->clauses.back().verb != contracts::Verb::Read);
    return {};
  }
  // The project's own function may use any global, but a library's only what it is given.
  footprint_.hasStrayAccess |= call.kind != ir::CallKind::Library;
  for (const auto [argument, value] : llvm::zip(call.arguments, arguments))
    memory_.handOver(*state, value, !argument.readOnly);
  if (call.into != 0)
    memory_.store(*state, get(*state, call.into), program_.type(instruction.type), {});
  return {};
}

} // namespace cutidy::analysis
