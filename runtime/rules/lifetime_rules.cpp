#include "runtime/rules/lifetime_rules.h"

#include "contracts/check_names.h"

#include <limits>

namespace cutidy::runtime {
namespace {

using contracts::Verb;
namespace checks = check_names;

Fault mismatch(std::string_view function, const Block &block, Address address) {
  return {checks::mismatchedFree,
          address != block.start
              ? concat(function, " is given a pointer ", bytesText(address - block.start),
                       " into a block, not its start")
              : concat(function, " cannot release ", describe(block.space), " from ",
                       block.allocated.function),
          historyOf(block, address)};
}

const Block *blockFaultedOn(BlockMap &blocks, Address address) {
  // Device memory is mapped in pages of this size, which hold nothing else. So a fault past a
  // block's end but in the same page is still an access to device memory.
  constexpr Address devicePage = Address{2} << 20U;
  const Block *below = blocks.atOrBelow(address);
  if (below == nullptr || address < below->end())
    return below;
  const bool samePage = (below->end() - 1) / devicePage == address / devicePage;
  return samePage && !below->freed && isDeviceOnly(below->space) ? below : nullptr;
}

} // namespace

void LifetimeRules::checkBeforehand(Call &call) {
  if (const BoundClause *clause = call.api().find(Verb::Allocate)) {
    shadow_.refresh();
    leakScanner_.beforeAllocation(shadow_);
    const Address slot = call.value(clause->slot).value_or(0);
    if (const Region region = shadow_.locate(slot); isDeviceOnly(region.space))
      reporter_.blame(call, {checks::hostDeref,
                             concat(call.api().name, " stores its result from the host, but is "
                                                     "told to store it in device memory"),
                             historyOf(region, slot)});
  }
  if (const BoundClause *clause = call.api().find(Verb::Release))
    if (const Block *block = shadow_.blocks.find(call.value(clause->subject).value_or(0)))
      call.releasedSerial = block->serial;
}

void LifetimeRules::recordSuccess(Call &call) {
  // A release that takes no stream, such as `cudaFree`, waits for the device, but not for a pool.
  bool waits = !call.stream() && call.api().find(Verb::Allocate) == nullptr;
  for (const BoundClause &clause : call.api().clauses) {
    if (clause.verb == Verb::Allocate || clause.verb == Verb::Pin)
      allocate(call, clause);
    if (clause.verb != Verb::Release && clause.verb != Verb::Unpin)
      continue;
    Block *block = shadow_.blocks.find(call.value(clause.subject).value_or(0));
    waits = waits && (block == nullptr || !block->isPooled);
    if (block != nullptr && clause.verb == Verb::Unpin)
      shadow_.blocks.erase(*block);
    else if (block != nullptr && !block->freed && block->serial == call.releasedSerial)
      release(call, *block);
  }
  if (waits)
    shadow_.streams.order().finishAll();
  else if (const std::optional<Stream> stream = call.stream())
    streams_.enqueue(call, *stream, call.api().name);
}

void LifetimeRules::allocate(const Call &call, const BoundClause &clause) {
  const bool registers = clause.verb == Verb::Pin;
  Block block{.start = call.value(clause.subject).value_or(0),
              .space = registers ? Space::Pinned : clause.space,
              .family = registers ? registeredFamily : clause.family,
              // Stream-ordered memory comes from a pool, which outlives `cudaDeviceReset`.
              .context = call.stream() ? nullptr : call.context,
              .width = call.value(clause.bytes).value_or(0),
              .pitch = call.value(clause.pitch).value_or(0),
              .inGraph = shadow_.captures != 0,
              .isPooled = call.stream().has_value()};
  block.size = block.pitch != 0 ? block.pitch * call.value(clause.rows).value_or(0) : block.width;
  if (block.start == 0 || block.size == 0)
    return;
  block.allocated = {call.api().name, reporter_.here()};
  // If the pointer was stored straight into memory that kernels can read, such as managed memory,
  // assume that they use the block.
  const Space holder = shadow_.locate(call.value(clause.slot).value_or(0)).space;
  block.written = block.escaped = block.inGraph || !isPageable(holder);
  shadow_.add(block);
}

void LifetimeRules::release(Call &call, Block &block) {
  if (block.inGraph || shadow_.captures != 0) {
    shadow_.blocks.erase(block);
    return;
  }
  const StreamUse &use = block.lastUse;
  const std::optional<Stream> stream = call.stream();
  if (stream ? !shadow_.streams.precedes(use, streams_.enqueue(call, *stream, call.api().name))
             : block.isPooled && !shadow_.streams.isFinished(use))
    reporter_.blame(
        call, {.check = checks::missingSync,
               .message =
                   stream ? concat(call.api().name, " releases memory on one stream while ",
                                   use.function, " may still use it on another")
                          : concat(call.api().name, " does not wait for memory from a pool, which ",
                                   use.function, " may still use"),
               .notes = historyOf(block, block.start),
               .proviso = Proviso::OwnCall});
  shadow_.blocks.release(block, {call.api().name, reporter_.here()});
}

void LifetimeRules::explainFailure(Call &call) {
  if (const BoundClause *clause = call.api().find(Verb::Allocate))
    explainAllocation(call, *clause);
  if (const BoundClause *clause = call.api().find(Verb::Release))
    explainRelease(call, *clause);
}

void LifetimeRules::explainAllocation(Call &call, const BoundClause &clause) {
  const auto bytes = static_cast<std::int64_t>(call.value(clause.bytes).value_or(0));
  // A negative size suggests a 32-bit overflow, except -1, which programs pass to provoke a
  // failure.
  constexpr std::int64_t lowestProduct = std::int64_t{std::numeric_limits<int>::min()} * 4096;
  if (call.value(clause.slot) == 0)
    reporter_.blame(call, {checks::allocArgument,
                           concat(call.api().name, " is given a null pointer to store its result "
                                                   "through; is an '&' missing?")});
  else if (bytes < -1 && bytes >= lowestProduct)
    reporter_.blame(call, {checks::sizeOverflow,
                           concat(call.api().name, " is asked for ", bytes,
                                  " bytes; did the size wrap in 32 bits before it was widened?")});
  hasBlamedAllocation_ = hasBlamedAllocation_ || call.explained;
}

void LifetimeRules::explainRelease(Call &call, const BoundClause &clause) {
  const Address address = call.value(clause.subject).value_or(0);
  const std::string &function = call.api().name;
  shadow_.refresh();
  const Region region = shadow_.locate(address);
  if (Block *block = region.block; block != nullptr && block->freed) {
    reporter_.blameUseAfterRelease(
        call, *block,
        {checks::doubleFree,
         concat(function, " releases ", describe(block->space), " that is already released"),
         historyOf(*block, address)});
  } else if (block != nullptr) {
    block->escaped = true; // So that it is not reported again as lost.
    if (address != block->start || block->family != clause.family)
      reporter_.blame(call, mismatch(function, *block, address));
  } else if (region.space != Space::Unknown) {
    reporter_.blame(call, {checks::mismatchedFree,
                           concat(function, " cannot release ", describe(region.space)),
                           historyOf(region, address), reporter_.hostBuffer(address, 0)});
  } else if (address != 0) {
    reporter_.blame(call, {checks::mismatchedFree, concat(function, " is given ", hexText(address),
                                                          ", which CUDA has not allocated")});
  }
}

bool LifetimeRules::checkHostRelease(Address address) {
  Block *block = shadow_.blocks.find(address);
  if (block == nullptr || block->freed)
    return false;
  if (block->family == registeredFamily) {
    if (!shadow_.streams.isFinished(block->lastUse))
      reporter_.report({checks::missingSync,
                        concat("registered memory is freed while ", block->lastUse.function,
                               " may still use it"),
                        historyOf(*block, address)});
    return false;
  }
  block->escaped = true;
  reporter_.report(mismatch("free or delete", *block, block->start));
  return true;
}

void LifetimeRules::explainHostFault(Address address, bool writes, Call *call) {
  if (call != nullptr && call->explained)
    return;
  const std::string_view access = writes ? "host code writes " : "host code reads ";
  const Block *block = blockFaultedOn(shadow_.blocks, address);
  const BoundClause *allocation = call != nullptr ? call->api().find(Verb::Allocate) : nullptr;
  if (block != nullptr && (isDeviceOnly(block->space) || block->space == Space::Unknown))
    reporter_.report(
        {checks::hostDeref, concat(access, "device memory"), historyOf(*block, address)});
  else if (block != nullptr && block->freed)
    reporter_.report({checks::useAfterFree,
                      concat(access, describe(block->space), " that has been released"),
                      historyOf(*block, address)});
  else if (allocation != nullptr && (call->value(allocation->slot) == address || address == 0))
    reporter_.report({checks::allocArgument,
                      concat(call->api().name, " is given a wild pointer to store its result "
                                               "through; is an '&' missing?")});
}

void LifetimeRules::addSymbol(Address address, const void *context) {
  const Block *known = shadow_.blocks.find(address);
  if (known == nullptr || known->freed)
    shadow_.add(
        {.start = address, .size = 1, .space = Space::Symbol, .context = context, .written = true});
}

void LifetimeRules::forgetSymbols() {
  shadow_.blocks.forEachLive([&](const Block &block) {
    if (block.space == Space::Symbol)
      shadow_.blocks.erase(block);
  });
}

void LifetimeRules::destroyContext(const void *context, std::string_view function) {
  reportLeaks(context);
  const Deed deed{function, reporter_.here()};
  shadow_.blocks.forEachLive([&](Block &block) {
    if (block.context != context)
      return;

    if (block.family.empty() || block.family == registeredFamily)
      shadow_.blocks.erase(block);
    else
      shadow_.blocks.release(block, deed);
  });
  shadow_.streams.order().finishAll();
}

void LifetimeRules::reportLeaks(std::optional<const void *> context) {
  std::map<const SavedTrace *, std::vector<const Block *>> lostBySite;
  shadow_.blocks.forEachLive([&](Block &block) {
    if (context.value_or(block.context) == block.context && std::exchange(block.lost, false) &&
        !block.escaped)
      lostBySite[block.allocated.trace].push_back(&block);
  });
  if (lostBySite.empty() || shadow_.hasUnseenMemory())
    return;
  for (const auto &[site, lost] : lostBySite)
    for (const Block *block : lost)
      // A single lost block is reported only in unoptimised code: an optimiser may discard a
      // pointer after its last use, although the variable is still in scope.
      reporter_.report(
          {.check = checks::leak,
           .message = concat("the last pointer to ", bytesText(block->size), " of ",
                             describe(block->space), " from ", block->allocated.function,
                             " is lost while the program runs on"),
           .proviso = lost.size() == 1 ? Proviso::Unoptimised : Proviso::None},
          *site);
}

} // namespace cutidy::runtime
