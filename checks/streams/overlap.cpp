#include "checks/streams/overlap.h"

#include "checks/launches/launch_wording.h"
#include "checks/launches/samples.h"
#include "checks/launches/trials.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::checks {

using analysis::Formula;
using analysis::Pending;
using Access = Footprint::Access;

namespace {

/// Whether the formula depends on a value that the kernel reads from memory.
bool readsMemory(const Footprint &kernel, Formula formula) {
  return llvm::any_of(kernel.formulas.partsOf(formula), [&](Formula part) {
    return kernel.formulas[part].op == analysis::Operator::Leaf &&
           !isExact(kernel.formulas[part].range) &&
           llvm::none_of(
               std::array{kernel.threadIdx, kernel.blockIdx, kernel.blockDim, kernel.gridDim},
               [&](const auto &axes) { return llvm::is_contained(axes, part); }) &&
           std::ranges::count(kernel.givens, part, &Footprint::Given::variable) == 0 &&
           std::ranges::count(kernel.loops, part, &Footprint::Loop::counter) == 0;
  });
}

bool isAtomic(const Overlap::Use &use) {
  return use.access != nullptr && use.access->trail.front()->op == ir::Op::Call;
}

/// The bytes of its object that one operation uses, for one sample of the inputs.
class Extent {
public:
  Extent(const Pending &work, const analysis::Symbols &symbols, const Valuation &sample)
      : work_(work) {
    const auto valueOf = [&](const Polynomial &number) {
      return evaluate(symbols, number, sample);
    };
    if (work.byKernel()) {
      addAccesses(launch_.emplace(*work.launch, symbols, sample));
    } else if (work.kind != Pending::Kind::Call && work.kind != Pending::Kind::Fetch) {
      width_ = Range::highest;
      parts_.push_back({{work.writes}, 0, {0, 0}});
    } else if (const std::optional<std::int64_t> start = valueOf(work.offset)) {
      width_ = valueOf(work.bytes).value_or(work.kind == Pending::Kind::Fetch ? 0 : 1);
      pitch_ = valueOf(work.pitch).value_or(0);
      rows_ = pitch_ > 0 ? valueOf(work.rows).value_or(1) : 1;
      if (width_ > 0 && rows_ > 0)
        parts_.push_back({{work.writes}, *start, Range::exactly(*start) + Range{0, width_ - 1}});
    }
  }

  /// One access of a kernel, or all that a call does.
  struct Part {
    Overlap::Use use;
    std::int64_t base = 0; ///< The offset of the pointer in its object.
    Range first;           ///< The bytes of the first thread, or the first row.
  };

  [[nodiscard]] llvm::ArrayRef<Part> parts() const { return parts_; }

  bool touches(const Part &part, Range bytes) {
    if (const Access *access = part.use.access)
      return launch_
          ->find(*access,
                 {{access->offset, bytes - Range::exactly(part.base) + Range{1 - access->size, 0}}})
          .has_value();
    const Range into = bytes - Range::exactly(part.base);
    const std::int64_t row =
        rows_ > 1 ? std::clamp<std::int64_t>(into.low / pitch_, 0, rows_ - 1) : 0;
    return !into.meet(Range::exactly(row * pitch_) + Range{0, width_ - 1}).isEmpty();
  }

  /// Whether a part of this and one of another operation surely have a byte in common.
  bool meets(const Part &own, Extent &other, const Part &theirs) {
    // A texture may be read anywhere, so only work that goes from one end of it to the other is
    // sure to meet the kernel.
    if (other.work_.kind == Pending::Kind::Fetch)
      return touches(own, Range::exactly(theirs.first.low)) &&
             touches(own, Range::exactly(theirs.first.high));
    if (work_.kind == Pending::Kind::Fetch)
      return other.meets(theirs, *this, own);
    // Two stretches of bytes overlap if either starts inside the other.
    return touches(own, theirs.first) || other.touches(theirs, own.first);
  }

private:
  void addAccesses(SizedLaunch &launch) {
    constexpr std::size_t mostAccesses = 8;
    for (const Access *access : writesFirst(launch.footprint())) {
      const Binding::Buffer &buffer = work_.launch->buffers[access->buffer];
      const std::optional<std::int64_t> base = launch.valueOf(buffer.offset);
      if ((buffer.object != work_.object && buffer.variable != work_.object) || !base ||
          !launch.starts() || parts_.size() == mostAccesses)
        continue;
      if (const std::optional<Touch> touch = launch.find(*access, {}))
        parts_.push_back({{access->writes, access},
                          *base,
                          Range::exactly(*base + touch->offset) + Range{0, access->size - 1}});
    }
  }

  const Pending &work_;
  std::optional<SizedLaunch> launch_;
  llvm::SmallVector<Part, 4> parts_;
  std::int64_t width_ = 0;
  std::int64_t pitch_ = 0;
  std::int64_t rows_ = 1;
};

/// Benchmarks often give several streams the same work, whose writes then agree.
bool storeAlike(const Pending &earlier, const Pending &later) {
  return earlier.name == later.name && earlier.source == later.source &&
         earlier.offset == later.offset;
}

/// Whether `copy` only writes again the bytes that `reader`'s own stream has put there, as when
/// each stream uploads the same table before its kernel.
bool repeatsOwnCopy(const analysis::State &state, const Pending &copy, const Pending &reader) {
  const Object *source = state.find(copy.source);
  return source != nullptr && !reader.writes &&
         llvm::any_of(state.streams.pending(), [&](const Pending &own) {
           return own.stream.id == reader.stream.id && own.since < reader.since &&
                  own.object == copy.object && storeAlike(own, copy) &&
                  own.sourceOffset == copy.sourceOffset && own.bytes == copy.bytes &&
                  source->written < std::min(own.since, copy.since);
         });
}

Outcome compare(const analysis::Conflict &conflict, const analysis::Symbols &symbols,
                const Valuation &sample, Overlap &found) {
  Extent earlier(*conflict.earlier, symbols, sample);
  Extent later(*conflict.later, symbols, sample);
  if (earlier.parts().empty() || later.parts().empty())
    return Outcome::ShowsNothing;
  for (const Extent::Part &first : earlier.parts()) {
    for (const Extent::Part &second : later.parts()) {
      const bool isHarmless = first.use.writes == second.use.writes &&
                              (!first.use.writes || storeAlike(*conflict.earlier, *conflict.later));
      if (isHarmless || (isAtomic(first.use) && isAtomic(second.use)) ||
          !earlier.meets(first, later, second))
        continue;
      found = {first.use, second.use};
      return Outcome::Faulty;
    }
  }
  return Outcome::Right;
}

} // namespace

bool polls(const Footprint &kernel) {
  // No other work can set a flag in shared memory, but assembly code may relay one there. In a
  // kernel that was cut short, every loop seems to test memory, so that is no sign of it.
  const bool mayRelay =
      kernel.isWhole && !llvm::all_of(kernel.buffers, std::mem_fn(&Footprint::Buffer::isFollowed));
  return llvm::any_of(kernel.accesses, [&](const Access &access) {
    const ir::Global *variable = kernel.buffers[access.buffer].global;
    if (access.loops.empty() || readsMemory(kernel, access.offset) ||
        (variable != nullptr && variable->shared && !mayRelay))
      return false;
    const Footprint::Loop &loop = kernel.loops[access.loops.back()];
    return readsMemory(kernel, loop.continues) &&
           !llvm::is_contained(kernel.formulas.partsOf(access.offset), loop.counter);
  });
}

std::optional<Overlap> findOverlap(const analysis::State &state,
                                   const analysis::Conflict &conflict) {
  if (repeatsOwnCopy(state, *conflict.earlier, *conflict.later) ||
      repeatsOwnCopy(state, *conflict.later, *conflict.earlier))
    return std::nullopt;
  llvm::SmallVector<const Binding *, 2> launches;
  llvm::SmallVector<Polynomial> numbers;
  for (const Pending *work : {conflict.earlier, conflict.later}) {
    const Footprint *kernel = work->launch != nullptr ? work->launch->footprint : nullptr;
    if (kernel != nullptr ? polls(*kernel) : work->byKernel())
      return std::nullopt;
    if (work->byKernel())
      launches.push_back(work->launch.get());
    numbers.append({work->offset, work->bytes, work->rows, work->pitch});
  }
  const Samples samples(state, launches, numbers);
  const std::optional<Valuation> typical = samples.all(1024);
  if (!typical)
    return std::nullopt;
  Overlap overlap;
  const auto outcomeOf = [&](const Valuation &sample, Overlap &found) {
    Outcome outcome = Outcome::ShowsNothing;
    for (const Valuation &each : samples.iterations(sample))
      outcome = std::max(outcome, compare(conflict, state.world().symbols(), each, found));
    return outcome;
  };
  if (outcomeOf(*typical, overlap) != Outcome::Faulty)
    return std::nullopt;
  // Any input may be an offset, or a flag that picks a half, which keeps the two apart.
  for (const analysis::Symbol input : llvm::make_first_range(*typical)) {
    for (const std::int64_t value : {0, 1, 64, 1 << 22, 1 << 26}) {
      Valuation changed = *typical;
      changed[input] = value;
      if (Overlap other; outcomeOf(changed, other) == Outcome::Right)
        return std::nullopt;
    }
  }
  return overlap;
}

} // namespace cutidy::checks
