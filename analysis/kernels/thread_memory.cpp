#include "analysis/kernels/thread_memory.h"

#include "analysis/machine/arithmetic.h"
#include "analysis/machine/machine.h"

namespace cutidy::analysis {

using Kind = ThreadValue::Kind;

namespace {

bool overlaps(const ThreadCell &cell, std::uint32_t local, std::int64_t offset, std::int64_t size) {
  return cell.local == local && cell.offset < offset + size &&
         offset < cell.offset + cell.type->size;
}

bool covers(const ThreadCell &cell, std::int64_t offset, std::int64_t size) {
  return cell.offset <= offset && offset + size <= cell.offset + cell.type->size;
}

bool isStretch(const ThreadValue &value) {
  return value.kind == Kind::Argument || value.kind == Kind::Zeros;
}

} // namespace

ThreadValue ThreadMemory::reserve(std::size_t count) {
  const auto first = static_cast<std::uint32_t>(isLost_.size());
  isLost_.resize(first + count);
  return {Kind::Local, first};
}

ThreadValue ThreadMemory::buffer(const Footprint::Buffer &wanted) {
  std::vector<Footprint::Buffer> &buffers = footprint_.buffers;
  auto found = llvm::find_if(buffers, [&](const Footprint::Buffer &known) {
    return known.global == wanted.global && known.slot == wanted.slot;
  });
  if (found == buffers.end())
    found = buffers.insert(found, wanted);
  return {Kind::Buffer, static_cast<std::uint32_t>(found - buffers.begin())};
}

ThreadValue ThreadMemory::argument(const Footprint::Slot &slot, const ir::Type *type) {
  if (type->kind == ir::TypeKind::Pointer)
    return buffer({slot});
  if (!isInteger(type))
    return {};
  std::vector<Footprint::Given> &givens = footprint_.givens;
  auto found = std::ranges::find(givens, slot, &Footprint::Given::slot);
  if (found == givens.end())
    found = givens.insert(found, {slot, formulas_.variable(representableBy(type))});
  return ThreadValue::of(formulas_.fit(found->variable, representableBy(type)));
}

Formula ThreadMemory::numberOf(const ThreadValue &value, const ir::Type *type) {
  if (value.kind == Kind::Number)
    return value.number;
  lose(value);
  return formulas_.variable(isInteger(type) ? representableBy(type) : Range());
}

Formula ThreadMemory::truthOf(const ThreadValue &value) {
  static const ir::Type address{.kind = ir::TypeKind::Unsigned, .size = pointerSize};
  if (value.kind == Kind::Number)
    return formulas_.truth(value.number);
  if (value.kind != Kind::Buffer || footprint_.buffers[value.base].global != nullptr)
    return formulas_.unknownCondition();
  return formulas_.truth(argument(footprint_.buffers[value.base].slot, &address).number);
}

void ThreadMemory::forEachPlace(const ThreadValue &address, Formula condition,
                                llvm::function_ref<void(const ThreadValue &, Formula)> visit) {
  if (condition == never)
    return;
  if (address.kind != Kind::Fork) {
    visit(address, condition);
    return;
  }
  const Fork fork = forks_[address.base];
  for (const bool side : {true, false}) {
    ThreadValue place = side ? fork.ifTrue : fork.ifFalse;
    place.number = formulas_.binary(Operator::Add, place.number, address.number);
    forEachPlace(
        place,
        formulas_.both(condition, side ? fork.condition : formulas_.negation(fork.condition)),
        visit);
  }
}

ThreadValue ThreadMemory::loadLocal(const ThreadState &state, std::uint32_t local,
                                    std::int64_t offset, const ir::Type *type) {
  for (const ThreadCell &cell : llvm::reverse(state.cells)) {
    if (!overlaps(cell, local, offset, type->size))
      continue;
    if (isLost_[local] || type->kind == ir::TypeKind::Float || !covers(cell, offset, type->size))
      break;
    if (cell.value.kind == Kind::Zeros)
      return ThreadValue::of(never);
    if (cell.value.kind == Kind::Argument)
      return argument({cell.value.base,
                       formulas_[cell.value.number].range.low + offset - cell.offset, type->size},
                      type);
    if (cell.type->size == type->size && cell.type->kind == type->kind)
      return cell.value;
    lose(cell.value);
    break;
  }
  return {};
}

ThreadValue ThreadMemory::load(const ThreadState &state, const ThreadValue &address,
                               const ir::Type *type) {
  std::optional<ThreadValue> result;
  forEachPlace(address, always, [&](const ThreadValue &place, Formula condition) {
    const std::optional<std::int64_t> offset = formulas_.constantOf(place.number);
    ThreadValue value;
    if (place.kind == Kind::Local && offset)
      value = loadLocal(state, place.base, *offset, type);
    if (value.kind == Kind::Unknown && isInteger(type))
      value = ThreadValue::of(numberOf(value, type));
    result = result ? choose(condition, value, *result) : value;
  });
  return result.value_or(ThreadValue());
}

void ThreadMemory::put(ThreadState &state, const ThreadCell &cell) {
  const auto touches = [&](const ThreadCell &old) {
    return overlaps(old, cell.local, cell.offset, cell.type->size);
  };
  // Keeping a variable's cell in its place lets `join` compare two states cell by cell.
  const auto latest = std::ranges::find_if(state.cells.rbegin(), state.cells.rend(), touches);
  if (latest != state.cells.rend() && covers(cell, latest->offset, latest->type->size))
    *latest = cell;
  else if (latest != state.cells.rend() || cell.value.kind != Kind::Unknown)
    state.cells.push_back(cell);
}

void ThreadMemory::clear(ThreadState &state, std::uint32_t local) {
  std::vector<ThreadCell> removed;
  std::erase_if(state.cells, [&](const ThreadCell &cell) {
    if (cell.local == local)
      removed.push_back(cell);
    return cell.local == local;
  });
  for (const ThreadCell &cell : removed)
    lose(cell.value);
}

void ThreadMemory::store(ThreadState &state, const ThreadValue &address, const ir::Type *type,
                         const ThreadValue &value) {
  forEachPlace(address, always, [&](const ThreadValue &place, Formula condition) {
    const std::optional<std::int64_t> offset = formulas_.constantOf(place.number);
    if (place.kind == Kind::Local && offset && type->size > 0) {
      const ThreadValue kept = type->kind == ir::TypeKind::Float ? ThreadValue() : value;
      put(state, {place.base, *offset, type,
                  condition == always ? kept : choose(condition, kept, load(state, place, type))});
      return;
    }
    lose(value);
    if (place.kind == Kind::Local)
      clear(state, place.base);
  });
}

void ThreadMemory::copy(ThreadState &state, const ThreadValue &to, const ThreadValue &from,
                        const ir::Type *type) {
  const std::optional<std::int64_t> source = formulas_.constantOf(from.number);
  const std::optional<std::int64_t> target = formulas_.constantOf(to.number);
  if (from.kind != Kind::Local || !source || isLost_[from.base] || to.kind != Kind::Local ||
      !target) {
    if (from.kind == Kind::Local)
      handOver(state, from, /*mayWrite=*/false);
    store(state, to, type, {});
    return;
  }
  const std::vector<ThreadCell> original = state.cells;
  store(state, to, type, {});
  for (ThreadCell cell : original) {
    if (!overlaps(cell, from.base, *source, type->size))
      continue;
    // A cell that reaches outside the copied bytes is cut down to them.
    if (!covers({.offset = *source, .type = type}, cell.offset, cell.type->size)) {
      if (isStretch(cell.value) && covers(cell, *source, type->size))
        cell.value.number = formulas_.binary(Operator::Add, cell.value.number,
                                             formulas_.constant(*source - cell.offset));
      else
        cell.value = {};
      cell = {.offset = *source, .type = type, .value = cell.value};
    }
    put(state, {to.base, cell.offset - *source + *target, cell.type, cell.value});
  }
}

void ThreadMemory::handOver(ThreadState &state, const ThreadValue &address, bool mayWrite) {
  forEachPlace(address, always, [&](const ThreadValue &place, Formula) {
    if (place.kind != Kind::Local) {
      lose(place);
    } else if (mayWrite) {
      clear(state, place.base);
    } else {
      for (const ThreadCell &cell : state.cells)
        if (cell.local == place.base)
          lose(cell.value);
    }
  });
}

void ThreadMemory::lose(const ThreadValue &address) {
  forEachPlace(address, always, [&](const ThreadValue &place, Formula) {
    if (place.kind == Kind::Local)
      isLost_[place.base] = true;
    else if (place.kind == Kind::Buffer)
      footprint_.buffers[place.base].isFollowed = false;
    else if (place.kind == Kind::Argument)
      footprint_.isWhole = false;
  });
}

ThreadValue ThreadMemory::choose(Formula condition, const ThreadValue &ifTrue,
                                 const ThreadValue &ifFalse) {
  if (ifTrue == ifFalse)
    return ifTrue;
  if (ifTrue.kind == ifFalse.kind && ifTrue.base == ifFalse.base && !isStretch(ifTrue) &&
      ifTrue.kind != Kind::Local)
    return {ifTrue.kind, ifTrue.base, formulas_.choose(condition, ifTrue.number, ifFalse.number)};
  const auto isAddress = [](const ThreadValue &value) {
    return value.kind == Kind::Local || value.kind == Kind::Buffer || value.kind == Kind::Fork;
  };
  if (!isAddress(ifTrue) && !isAddress(ifFalse))
    return {};
  // Forks of forks would double the places with each join.
  constexpr std::size_t mostPlaces = 8;
  std::size_t places = 0;
  for (const ThreadValue &side : {ifTrue, ifFalse})
    forEachPlace(side, always, [&](const ThreadValue &, Formula) { ++places; });
  if (places > mostPlaces || formulas_.isFull()) {
    lose(ifTrue);
    lose(ifFalse);
    return {};
  }
  forks_.push_back({condition, ifTrue, ifFalse});
  return {Kind::Fork, static_cast<std::uint32_t>(forks_.size() - 1)};
}

void ThreadMemory::join(ThreadState &state, const ThreadState &other) {
  const Formula isOwn = state.guard;
  state.guard = formulas_.either(isOwn, other.guard);
  state.registers.resize(std::min(state.registers.size(), other.registers.size()));
  for (const auto [own, theirs] : llvm::zip(state.registers, other.registers))
    own = choose(isOwn, own, theirs);

  const ThreadState before{.cells = state.cells};
  const auto chooseAt = [&](const ThreadCell &cell) {
    ThreadValue value;
    if (!isStretch(cell.value))
      value = choose(isOwn, loadLocal(before, cell.local, cell.offset, cell.type),
                     loadLocal(other, cell.local, cell.offset, cell.type));
    else
      lose(cell.value);
    put(state, {cell.local, cell.offset, cell.type, value});
  };
  for (std::size_t index = 0; index < std::max(before.cells.size(), other.cells.size()); ++index) {
    const ThreadCell *own = index < before.cells.size() ? &before.cells[index] : nullptr;
    const ThreadCell *theirs = index < other.cells.size() ? &other.cells[index] : nullptr;
    if (own != nullptr && theirs != nullptr && *own == *theirs)
      continue;
    if (own != nullptr && !llvm::is_contained(other.cells, *own))
      chooseAt(*own);
    if (theirs != nullptr && !llvm::is_contained(before.cells, *theirs))
      chooseAt(*theirs);
  }
}

} // namespace cutidy::analysis
