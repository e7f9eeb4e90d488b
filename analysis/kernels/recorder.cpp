#include "analysis/kernels/recorder.h"

#include <llvm/Support/MathExtras.h>

#include <numeric>

namespace cutidy::analysis {
namespace {

constexpr std::size_t mostAccesses = 256;

} // namespace

void KernelRecorder::addParameter(const Value &value) {
  const Object *object = world_.unchanged(value.object);
  parameters_.push_back((object != nullptr ? object->exists : value.number).symbol());
  // A test such as `if (n > 0)` is recorded as a guard of the access, and checked at each launch.
  // So it must not also count as a test of an unknown mode, which would make the access doubtful.
  world_.symbols()[parameters_.back()].sizesMemory = true;
}

Polynomial KernelRecorder::threadVariable(ir::Name text) {
  if (!llvm::is_contained(threadVariables_, text))
    threadVariables_.push_back(text);
  const auto index = llvm::find(threadVariables_, text) - threadVariables_.begin();
  Polynomial symbol = world_.symbols().derived(Definition::Thread, index, 0,
                                               Range::atLeast(text.text().contains("Dim") ? 1 : 0));
  world_.symbols().name(symbol, text, true);
  return symbol;
}

std::optional<std::uint32_t> KernelRecorder::parameterOf(Symbol symbol) const {
  const auto found = llvm::find(parameters_, symbol);
  if (symbol == 0 || found == parameters_.end())
    return std::nullopt;
  return found - parameters_.begin();
}

/// Works out how an unknown pointer was reached from a parameter.
bool KernelRecorder::trace(Symbol pointer, KernelAccess &access) const {
  if (const std::optional<std::uint32_t> parameter = parameterOf(pointer)) {
    access.parameter = *parameter;
    return true;
  }
  const SymbolInfo &info = world_.symbols()[pointer];
  if (info.definition != Definition::Content || !trace(info.left.symbol(), access))
    return false;
  // One element of a table stands for all.
  const std::int64_t stride = info.right.stride();
  access.path.push_back(stride == 0 ? info.right.constantTerm()
                                    : llvm::mod(info.right.constantTerm(), stride));
  return true;
}

void KernelRecorder::addGuards(const State &state, KernelAccess &access) const {
  access.doubtful = llvm::any_of(
      state.decisions, [](const Decision &decision) { return decision.onMode && !decision.loop; });
  for (const auto [index, symbol] : llvm::enumerate(parameters_)) {
    if (symbol == 0)
      continue;
    const Range range = state.facts.range(Polynomial::of(symbol));
    const bool nonZero = state.facts.truth(Polynomial::of(symbol)) == true;
    if (nonZero || range != world_.symbols()[symbol].bounds)
      access.guards.push_back({static_cast<std::uint32_t>(index), range, nonZero});
  }
}

/// Finds the row stride in an offset such as `y * pitch + x`: the one parameter that occurs in
/// every product of a parameter and an index.
void KernelRecorder::findRows(const Polynomial &offset, KernelAccess &access) const {
  const auto isParameter = [&](Symbol symbol) { return parameterOf(symbol).has_value(); };
  llvm::SmallVector<Symbol> common;
  std::int64_t scale = 0;
  for (const Polynomial::Term &term : offset.terms()) {
    if (llvm::none_of(term.factors(), isParameter) || llvm::all_of(term.factors(), isParameter))
      continue;
    if (scale == 0)
      llvm::copy_if(term.factors(), std::back_inserter(common), isParameter);
    llvm::erase_if(common,
                   [&](Symbol symbol) { return !llvm::is_contained(term.factors(), symbol); });
    scale = std::gcd(scale, term.coefficient);
  }
  if (common.size() != 1)
    return;
  access.rowParameter = *parameterOf(common.front());
  access.rowScale = scale;
}

void KernelRecorder::useShared(const State &state, const Value &address, const Object &array,
                               KernelAccess when) {
  const std::int64_t size = std::max<std::int64_t>(when.type->size, 1);
  SharedUse use{.when = std::move(when), .array = array.site.span, .fixed = 1};
  const Polynomial thread = threadVariable(ir::Name("threadIdx.x"));
  const Polynomial perThread =
      (address.number - address.number.constantTerm()).dividedExactlyBy(thread);
  use.isIndexedByThread = perThread == size && state.facts.range(thread).high == Range::highest;
  const bool isFree =
      llvm::none_of(state.decisions, [](const Decision &decision) { return !decision.loop; });
  if (perThread.constant().value_or(-1) >= 0 && address.number.constantTerm() >= 0 &&
      state.facts.range(thread) == Range::atLeast(0) && state.decisions.empty()) {
    use.fixed = address.number.constantTerm() + size;
    use.perThread = perThread.constantTerm();
  }
  // In `for (i = threadIdx.x; i < n; i += blockDim.x) shared[i] = 0;` the threads together are
  // assumed to touch all `n` elements.
  if (isFree && world_.symbols().find(address.number, Definition::Counter) != 0) {
    for (const auto [index, symbol] : llvm::enumerate(parameters_)) {
      if (symbol == 0 ||
          state.facts.range(Polynomial::of(symbol) * size - address.number).low != size)
        continue;
      use.fixed = 0;
      use.perUnit = size;
      use.unitParameter = index;
    }
  }
  if (summary_.sharedUses.size() < mostAccesses && !llvm::is_contained(summary_.sharedUses, use))
    summary_.sharedUses.push_back(std::move(use));
}

void KernelRecorder::fetch(const State &state, const Value &texture) {
  const Object *object = state.find(texture.object);
  TextureUse use{.reference = object != nullptr ? object->variable : nullptr};
  addGuards(state, use.when);
  if ((use.reference != nullptr || trace(texture.number.symbol(), use.when)) &&
      summary_.textureUses.size() < mostAccesses && !llvm::is_contained(summary_.textureUses, use))
    summary_.textureUses.push_back(std::move(use));
}

void KernelRecorder::access(const State &state, const Value &address, KernelAccess::Kind kind,
                            const ir::Type *type) {
  const Object *object = state.find(address.object);
  if (object != nullptr && object->exists.isConstant() && object->variable == nullptr)
    return;
  KernelAccess access{.kind = kind, .type = type};
  addGuards(state, access);
  if (object != nullptr && object->variable != nullptr) {
    const ir::Global &global = *object->variable->global;
    // Only an `extern` array is dynamic. Another may have no known size if its type did not parse.
    if (global.shared && !global.defined && !global.inFunction && !object->extent.number.isKnown())
      useShared(state, address, *object, std::move(access));
    return;
  }
  if (object == nullptr || !trace(object->exists.symbol(), access) ||
      summary_.accesses.size() >= mostAccesses) {
    summary_.complete &= access.onlyReads();
    return;
  }
  findRows(address.number, access);
  for (const KernelAccess::Guard &guard : access.guards)
    if (guard.range.low > 0 && type->size > 1 && !address.number.isConstant() &&
        state.facts
                .range(Polynomial::of(parameters_[guard.parameter]) * type->size - address.number)
                .low == type->size)
      access.countParameter = guard.parameter;
  if (!llvm::is_contained(summary_.accesses, access))
    summary_.accesses.push_back(std::move(access));
}

} // namespace cutidy::analysis
