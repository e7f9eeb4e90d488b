#include "checks/launches/crossed_axes.h"
#include "checks/launches/grid_limits.h"
#include "checks/launches/launch_wording.h"
#include "checks/registry.h"
#include "checks/support/wording.h"

namespace cutidy::checks {
namespace {

using Access = Footprint::Access;
using analysis::Formula;

/// A way in which a launch could be larger: by more blocks along an axis, or by more threads.
struct Direction {
  std::size_t axis = 0;
  bool isGrid = true;
  Formula index = 0; ///< `blockIdx` or `threadIdx` along the axis.
  /// The kernel's tests that may put an upper bound on `index`.
  llvm::SmallVector<analysis::Test, 2> bounds;
};

/// A thread that the kernel's guard would let in, and that is not launched.
struct Absence {
  Touch touch;
  Touch first;       ///< The first thread that is launched and makes the access.
  Formula bound = 0; ///< The comparison that is meant to be the limit.
};

llvm::SmallVector<Direction> directionsOf(const Footprint &kernel, const Access &access) {
  const std::vector<Formula> all = partsOf(kernel, access);
  const std::vector<Formula> ofOffset = kernel.formulas.partsOf(access.offset);
  const auto has = [](const std::vector<Formula> &parts, Formula part) {
    return std::ranges::binary_search(parts, part);
  };
  llvm::SmallVector<Direction> directions;
  for (const analysis::Test &test : kernel.formulas.impliedTests(access.guard)) {
    // `assert(i < n)` says that there is room for every thread, and not that there are `n` of them.
    if (kernel.formulas[test.comparison].op != analysis::Operator::Less ||
        llvm::is_contained(kernel.fatalTests, analysis::Test{test.comparison, !test.outcome}))
      continue;
    const std::vector<Formula> tested = kernel.formulas.partsOf(test.comparison);
    const bool testsArgument = llvm::any_of(
        kernel.givens, [&](const Footprint::Given &given) { return has(tested, given.variable); });
    const bool testsThread =
        llvm::any_of(kernel.threadIdx, std::bind_front(has, std::cref(tested)));
    const bool testsBlock = llvm::any_of(kernel.blockIdx, std::bind_front(has, std::cref(tested)));
    for (std::size_t axis = 0; axis < analysis::axes; ++axis) {
      const Formula index = (testsBlock ? kernel.blockIdx : kernel.threadIdx).at(axis);
      // `if (blockIdx.x < 2)` and `if (threadIdx.x < 32)` share out roles, and are not about a
      // size. Code that reads the size of its launch, as a grid-stride loop does, adapts to it.
      if (!has(tested, index) || !has(ofOffset, index) ||
          !(testsArgument || (testsBlock && testsThread)) ||
          has(all, (testsBlock ? kernel.gridDim : kernel.blockDim).at(axis)))
        continue;
      auto *known = std::ranges::find(directions, index, &Direction::index);
      (known != directions.end() ? *known
                                 : directions.emplace_back(Direction{axis, testsBlock, index}))
          .bounds.push_back(test);
    }
  }
  return directions;
}

/// The test that stops a thread which is further along than `touch`, if one does.
Formula findBound(const SizedLaunch &launch, const Direction &direction, const Touch &touch) {
  // Further out than this, the index itself may wrap around.
  const std::int64_t furthest =
      (std::int64_t{1} << 30) / (direction.isGrid ? launch.threads(direction.axis) : 1);
  analysis::Box further = touch.point;
  for (std::int64_t index = 2 * further[direction.index].low; index <= furthest; index *= 2) {
    further[direction.index] = Range::exactly(index);
    for (const analysis::Test &test : direction.bounds)
      if (rangeIn(launch.footprint().formulas, further, test.comparison) ==
          Range::exactly(test.outcome ? 0 : 1))
        return test.comparison;
  }
  return analysis::never;
}

/// Whether no more is left out at the far end than the kernel itself skips at the near one, as when
/// the grid is sized for the interior of a stencil.
bool isRim(const SizedLaunch &launch, const Direction &direction, const Absence &absence) {
  const Footprint &kernel = launch.footprint();
  const auto valueAt = [&](const analysis::Box &point, Formula side) {
    return rangeIn(kernel.formulas, point, side).low;
  };
  const analysis::FormulaNode &limit = kernel.formulas[absence.bound];
  const std::int64_t left = valueAt(absence.touch.point, limit.a);
  const std::int64_t right = valueAt(absence.touch.point, limit.b);
  const std::int64_t start =
      std::min(valueAt(absence.first.point, limit.a), valueAt(absence.first.point, limit.b));
  return start > 0 && start <= launch.threads(direction.axis) &&
         (Range::exactly(std::max(left, right)) - Range::exactly(std::min(left, right))).high <=
             start;
}

/// Whether the absent thread only gets in by the `=` of `i <= n`. If nothing shows that the buffer
/// has such an element, it is more likely the test that is wrong than the grid.
bool isOnInclusiveLimit(const SizedLaunch &launch, const Absence &absence) {
  const analysis::Formulas &formulas = launch.footprint().formulas;
  const analysis::FormulaNode &limit = formulas[absence.bound];
  return rangeIn(formulas, absence.touch.point, limit.a) ==
         rangeIn(formulas, absence.touch.point, limit.b);
}

std::optional<Absence> findAbsence(SizedLaunch &launch, const Access &access,
                                   const Direction &direction) {
  const std::int64_t next =
      direction.isGrid ? launch.blocks(direction.axis) : launch.threads(direction.axis);
  // Within one block, `if (threadIdx.x < n)` often guards two elements for each thread. Only the
  // buffer's size shows whether a further thread would have any.
  const std::optional<Range> room = launch.roomFor(access);
  if (!room && !direction.isGrid)
    return std::nullopt;
  std::optional<Touch> touch =
      launch.find(access, {{access.offset, room.value_or(Range::atLeast(0))}},
                  {{direction.index, Range::exactly(next)}});
  if (!touch)
    return std::nullopt;
  const Formula bound = findBound(launch, direction, *touch);
  std::optional<Touch> first = launch.find(access, {});
  if (bound == analysis::never || !first)
    return std::nullopt;
  Absence absence{std::move(*touch), std::move(*first), bound};
  if (isRim(launch, direction, absence) || (!room && isOnInclusiveLimit(launch, absence)))
    return std::nullopt;
  return absence;
}

/// Sets `isGuardLoose` if it turns out that the kernel's guard is not the limit of its work.
Outcome test(SizedLaunch &launch, const Binding &binding, const Access &access,
             const Direction &direction, bool &isGuardLoose) {
  const std::optional<Absence> absence = findAbsence(launch, access, direction);
  if (!absence) {
    // One block is enough for any small size, even if the grid grows too slowly after that.
    const bool isTooSmall = direction.isGrid && !binding.grid.at(direction.axis).isConstant() &&
                            launch.blocks(direction.axis) == 1;
    if (isTooSmall)
      return Outcome::ShowsNothing;
    // A sample that makes the launch overflow, as a pitch below the width does, is not a real
    // input.
    const std::optional<Range> room = launch.roomFor(access);
    const bool overflows =
        room && launch.find(access, {{access.offset, Range::atLeast(room->high + 1)}});
    return overflows ? Outcome::ShowsNothing : Outcome::Right;
  }
  // A thread that is launched may take care of the element, as when each handles two. But if it
  // does so by the same access, then rows overlap, and the sample's pitch is too small to be real.
  const Binding::Buffer &own = binding.buffers[access.buffer];
  for (const Access &other : launch.footprint().accesses) {
    const Binding::Buffer &theirs = binding.buffers[other.buffer];
    if (other.writes != access.writes ||
        (other.buffer != access.buffer && (own.object == 0 || own.object != theirs.object)))
      continue;
    const std::optional<std::int64_t> shift =
        other.buffer == access.buffer ? 0 : launch.valueOf(own.offset - theirs.offset);
    if (!shift || launch.mayReach(other, Range::exactly(absence->touch.offset + *shift) +
                                             Range{1 - other.size, 0})) {
      isGuardLoose |= &other != &access;
      return &other == &access && access.loops.empty() ? Outcome::ShowsNothing : Outcome::Right;
    }
  }
  return Outcome::Faulty;
}

/// Whether nothing but this launch's grid can be using the result of the division.
bool sizesOnlyThisGrid(const Origin &quotient, const Context &context) {
  if (quotient.site.frame != context.site().frame)
    return false;
  const ir::Body &body = quotient.site.frame->routine->body();
  if (context.site().span.contains(quotient.site.span))
    return true;
  // Follow `dim3 grid(n / 256)` from the division into the constructor.
  ir::Register result = quotient.instruction->result;
  for (const ir::Instruction &later :
       llvm::drop_begin(body.code, quotient.instruction - body.code.data() + 1)) {
    if (later.op == ir::Op::Convert && later.a == result)
      result = later.result;
    else if (later.op == ir::Op::Store || later.op == ir::Op::Label)
      break;
    else if (later.op == ir::Op::Call)
      return body.calls[later.number].owner &&
             body.calls[later.number].kind == ir::CallKind::Library &&
             llvm::is_contained(llvm::map_range(body.calls[later.number].arguments,
                                                std::mem_fn(&ir::Argument::value)),
                                result) &&
             llvm::count_if(body.calls, [](const ir::Call &call) {
               return call.kind == ir::CallKind::Launch;
             }) == 1;
  }
  return false;
}

/// Whether the kernel has a shuffle, a vote or a barrier, which may need the threads that its guard
/// stops.
bool needsAllThreads(const analysis::Routine &kernel) {
  return kernel.leadsTo([](const analysis::Routine &reached) {
    return llvm::any_of(reached.function->outline.calls, [](const ir::CallTarget &call) {
      return contracts::isCollective(call.name.text());
    });
  });
}

/// Whether one more block would do no harm. Its threads must pass the same test as `access` before
/// they use any buffer. In a buffer of unknown size, they must also use the same index as `access`.
bool allowsSpareThreads(const Launch &launch, SizedLaunch &sized, const Access &access,
                        const Direction &direction) {
  const Footprint &kernel = sized.footprint();
  const auto isBound = [&](const analysis::Test &test) {
    return llvm::is_contained(direction.bounds, test);
  };
  const auto keepsInStep = [&](const Access &each) {
    return llvm::all_of(std::array{std::int64_t{0}, sized.threads(0)}, [&](std::int64_t x) {
      const auto own = sized.offsetAt(each, x, 0);
      const auto reported = sized.offsetAt(access, x, 0);
      return own && reported ? *own / each.size == *reported / access.size : own == reported;
    });
  };
  return kernel.isWhole && !kernel.hasStrayAccess && !needsAllThreads(*launch.kernel) &&
         llvm::all_of(kernel.accesses, [&](const Access &each) {
           return llvm::any_of(kernel.formulas.impliedTests(each.guard), isBound) &&
                  (sized.roomFor(each) || keepsInStep(each));
         });
}

/// Offers to round a division up, if one more block is all that is missing.
void suggestRounding(Draft &draft, const Context &context, const Launch &launch, SizedLaunch &sized,
                     const Access &access, const Direction &direction) {
  const Origin *quotient = direction.isGrid ? launch.gridQuotients.at(direction.axis) : nullptr;
  const std::int64_t blocks = sized.blocks(direction.axis);
  if (quotient == nullptr || !quotient->instruction->name || !quotient->instruction->text ||
      sized.find(access, {}, {{direction.index, Range::exactly(blocks + 1)}}))
    return;
  const std::string roundedUp =
      llvm::formatv("({0} + {1} - 1) / {1}", quotient->instruction->name.text(),
                    quotient->instruction->text.text());
  draft.suggest(quotient->site.span, "this division rounds down; write '" + roundedUp + "'");
  if (allowsSpareThreads(launch, sized, access, direction) && sizesOnlyThisGrid(*quotient, context))
    draft.replace(quotient->site.span, roundedUp);
  // An unseen caller may give its buffer to another function, which launches the kernel on the
  // remainder.
  const Object *buffer = context.state().find(launch.binding.buffers[access.buffer].object);
  if (buffer == nullptr || buffer->kind != Object::Kind::Allocation)
    draft.assumedLaunchedOnce = launch.kernel->function->extent;
}

constexpr const char *swapSuggestion =
    "the grid's x is sized for the kernel's y; are the two swapped?";

void noteLimit(Draft &draft, const Footprint &kernel, Formula limit) {
  if (const ir::Instruction *branch = kernel.branches.lookup(limit))
    draft.note(branch->span,
               "the kernel's own limit, " + quoted(branch->text, "this test") + ", is further on");
}

void reportAbsence(const Event &event, Context &context, const Access &access,
                   const Direction &direction, const Example &example) {
  const auto &launch = std::get<Launch>(event);
  SizedLaunch sized(launch.binding, context.symbols(), example.inputs);
  const std::optional<Absence> absence = findAbsence(sized, access, direction);
  if (!absence)
    return;
  const Footprint &kernel = sized.footprint();
  const std::string threads = amount(context, sized.threads(direction.axis), "threads");
  const bool isFlat =
      sized.blocks(1) * sized.threads(1) * sized.blocks(2) * sized.threads(2) == 1 &&
      direction.axis == 0;
  Draft &draft = context.report(context.state().find(launch.binding.buffers[access.buffer].object),
                                "{0}no thread of {1} {2} element {3} of {4}: {5}{6}",
                                introduce(context, launch, access, example), actionOf(event),
                                access.writes ? "writes" : "reads",
                                absence->touch.offset / elementSizeOf(context, launch, access),
                                nameOf(context, launch, access),
                                direction.isGrid
                                    ? "the grid has only " +
                                          amount(context, sized.blocks(direction.axis), "blocks") +
                                          " of " + threads
                                    : "a block has only " + threads,
                                isFlat ? "" : std::string(" in ") + "xyz"[direction.axis]);
  noteLimit(draft, kernel, absence->bound);
  explainAccess(draft, context, launch, access, example);
  suggestRounding(draft, context, launch, sized, access, direction);
  draft.claim = Claim::OmissionOnSomePath;
  draft.leftOut = {.access = static_cast<std::size_t>(&access - kernel.accesses.data()),
                   .first = absence->touch.offset,
                   .done = absence->first.offset,
                   .needsRemainder = example.needsRemainder};
}

bool reportCrossing(const Event &event, Context &context, const Access &access) {
  const auto &launch = std::get<Launch>(event);
  const std::optional<Crossing> crossing = findCrossing(context.state(), launch.binding, access);
  if (!crossing)
    return false;
  Draft &draft = context.report(
      context.state().find(launch.binding.buffers[access.buffer].object),
      "{0}no thread of {1} {2} element {3} of {4}: the grid has {5} by {6} blocks, but needs {7} "
      "by {8}",
      introduce(context, launch, access, crossing->example), actionOf(event),
      access.writes ? "writes" : "reads", crossing->missed / elementSizeOf(context, launch, access),
      nameOf(context, launch, access), crossing->blocks[0], crossing->blocks[1],
      crossing->uncrossed[0], crossing->uncrossed[1]);
  explainAccess(draft, context, launch, access, crossing->example);
  draft.suggest(context.site().span, swapSuggestion);
  draft.claim = Claim::OmissionOnSomePath;
  draft.leftOut = {
      .access = static_cast<std::size_t>(&access - launch.binding.footprint->accesses.data()),
      .first = crossing->missed,
      .done = crossing->done};
  return true;
}

void reportShortSide(const Event &event, Context &context, const ShortSide &side) {
  const auto &launch = std::get<Launch>(event);
  Draft &draft = context.report(
      nullptr,
      "{0}the grid of {1} has {2} by {3} blocks, but its tests of x and y call for {4} by {5}",
      introduce(context, launch, launch.binding.givens, side.example), actionOf(event),
      side.blocks[0], side.blocks[1], side.needed[0], side.needed[1]);
  noteLimit(draft, *launch.binding.footprint, side.limit);
  if (side.isCrossed)
    draft.suggest(context.site().span, swapSuggestion);
  else if (const Origin *quotient = launch.gridQuotients.at(side.axis))
    draft.suggest(quotient->site.span, "this division rounds down, and that of the other side up");
  draft.claim = Claim::OmissionOnSomePath;
  draft.example = side.example.inputs;
  draft.isLatent = side.example.isUpToCaller;
  draft.accomplice = context.site();
  // No memory is at fault, so it does not matter by which way the callers' buffers got here.
  draft.since = context.state().world().now();
}

/// Looks for elements that are left out. Returns false if no access says how far the grid must go.
bool checkAccesses(const Event &event, Context &context) {
  const Binding &binding = std::get<Launch>(event).binding;
  std::optional<Trials> trials;
  bool isGuardLoose = false;
  // Looking for swapped axes is costly, so only the first few accesses are tried.
  int crossingTrials = 3;
  for (const Access *access : writesFirst(*binding.footprint)) {
    const Footprint::Buffer &buffer = binding.footprint->buffers[access->buffer];
    if (!buffer.isFollowed || (buffer.global != nullptr && buffer.global->shared))
      continue;
    if (crossingTrials-- > 0 && reportCrossing(event, context, *access))
      return true;
    for (const Direction &direction : directionsOf(*binding.footprint, *access)) {
      if (isGuardLoose)
        return true;
      if (!trials)
        trials.emplace(context.state(), binding);
      const Polynomial &blocks = binding.grid.at(direction.axis);
      const auto testSized = [&](SizedLaunch &sized) {
        return test(sized, binding, *access, direction, isGuardLoose);
      };
      Suspicion suspicion{access, testSized};
      for (const Rounding &rounding : roundingsIn(context.symbols(), blocks))
        if (direction.isGrid && !rounding.isUp)
          suspicion.roundings.emplace_back(rounding).isSecondedElsewhere =
              isRoundedUpAnywhere(context.symbols(), rounding.count) ||
              roundsOtherSideUp(context.symbols(), binding, direction.axis);
      if (const std::optional<Example> example = trials->confirm(suspicion)) {
        reportAbsence(event, context, *access, direction, *example);
        return true;
      }
    }
  }
  return trials.has_value();
}

} // namespace

void launchCoverage(const Event &event, Context &context) {
  const auto *launch = std::get_if<Launch>(&event);
  if (launch == nullptr || launch->binding.footprint == nullptr ||
      (launch->binding.footprint->isWhole && checkAccesses(event, context)))
    return;
  if (const std::optional<ShortSide> side = findShortSide(context.state(), launch->binding))
    reportShortSide(event, context, *side);
}

} // namespace cutidy::checks
