// Interposes `malloc` and its family to record each heap block's extent. The real allocator still
// does the work, and blocks get no headers or padding.

#include "runtime/hooks/next.h"
#include "runtime/hooks/runtime.h"

#include <algorithm>
#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace cutidy::runtime {
namespace {

constinit Next<void *(size_t)> nextMalloc("malloc");
constinit Next<void *(size_t, size_t)> nextCalloc("calloc");
constinit Next<void *(void *, size_t)> nextRealloc("realloc");
constinit Next<void(void *)> nextFree("free");
constinit Next<void *(size_t, size_t)> nextAlignedAlloc("aligned_alloc");
constinit Next<void *(size_t, size_t)> nextMemalign("memalign");
constinit Next<int(void **, size_t, size_t)> nextPosixMemalign("posix_memalign");
constinit Next<size_t(void *)> nextUsableSize("malloc_usable_size");
constinit Next<void *(void *, size_t, int, int, int, off_t)> nextMmap("mmap");

/// The address ranges of the executable and of the C++ library, which defines `operator new`. Only
/// allocations called from these get a stack trace.
std::array<Range, 2> programCode;

/// How many more allocations get a stack trace. Unwinding costs twenty times what `malloc` does, so
/// later blocks record only their caller.
std::atomic<int> stacksLeft = 20000;

Runtime *observer() {
  return thisThread.inside ? nullptr : instance.load(std::memory_order_acquire);
}

void *track(void *block, size_t size, void *caller) {
  Runtime *runtime = observer();
  if (runtime == nullptr || block == nullptr || size == 0 || thisThread.depth != 0)
    return block;
  const Inside inside;
  HeapBlock tracked{addressOf(block), size, addressOf(caller)};
  const auto holdsCaller = [&](Range code) { return code.contains(tracked.caller); };
  constexpr std::size_t depth = 20;
  if (stacksLeft > 0 && std::ranges::any_of(programCode, holdsCaller)) {
    --stacksLeft;
    tracked.allocatedAt = runtime->checker.reporter.traces.save(captureTrace(depth));
  }
  runtime->checker.shadow.heap.insert(tracked);
  return block;
}

std::optional<HeapBlock> untrack(Runtime &runtime, void *block) {
  const Inside inside;
  return runtime.checker.shadow.heap.erase(addressOf(block));
}

/// Whether `block`, passed to `free` or `realloc`, is memory that CUDA allocated. If so, also
/// reports the mismatched release.
bool belongsToCuda(Runtime &runtime, void *block, bool isHeap) {
  constexpr Address cudaAlignment = 256;
  const bool possible = isHeap ? runtime.checker.shadow.hasRegisteredMemory.load()
                               : addressOf(block) % cudaAlignment == 0;
  bool belongs = false;
  if (possible && runtime.attached && thisThread.depth == 0)
    withCheckerUnlessStuck(runtime, [&](Checker &checker) {
      belongs = !checker.forked && checker.lifetimes.checkHostRelease(addressOf(block));
    });
  return belongs;
}

void *mapMemory(void *at, size_t size, int access, int flags, int file, off_t offset,
                void *caller) {
  Runtime *runtime = observer();
  // Before start-up ends, make the system call directly: looking up the real `mmap` with `dlsym`
  // can allocate, and the allocator can call `mmap`.
  if (instance.load(std::memory_order_acquire) == nullptr)
    return pointerTo(syscall(SYS_mmap, at, size, access, flags, file, offset));
  const bool mayHoldData = (access & PROT_WRITE) != 0 || (flags & MAP_ANONYMOUS) != 0;
  if (runtime != nullptr && thisThread.depth == 0 && mayHoldData)
    runtime->checker.shadow.noteMapping(addressOf(caller));
  return nextMmap(at, size, access, flags, file, offset);
}

} // namespace

void startHeapHooks() {
  nextMmap.get();
  const std::vector<Module> modules = listModules();
  programCode[0] = modules.front().range;
  for (const Module &module : modules)
    if (module.path.find("/libstdc++.") != std::string::npos ||
        module.path.find("/libc++.") != std::string::npos)
      programCode[1] = module.range;
}

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

CUTIDY_EXPORT void *malloc(size_t size) noexcept {
  return track(nextMalloc(size), size, __builtin_return_address(0));
}

CUTIDY_EXPORT void *calloc(size_t count, size_t size) noexcept {
  // Before glibc 2.34 dlsym calls calloc, and copes if that fails.
  static constinit thread_local bool resolving [[gnu::tls_model("initial-exec")]] = false;
  if (std::exchange(resolving, true))
    return nullptr;
  auto *allocate = nextCalloc.get();
  resolving = false;
  return track(allocate(count, size), count * size, __builtin_return_address(0));
}

CUTIDY_EXPORT void *aligned_alloc(size_t alignment, size_t size) noexcept {
  return track(nextAlignedAlloc(alignment, size), size, __builtin_return_address(0));
}

CUTIDY_EXPORT void *memalign(size_t alignment, size_t size) noexcept {
  return track(nextMemalign(alignment, size), size, __builtin_return_address(0));
}

CUTIDY_EXPORT int posix_memalign(void **block, size_t alignment, size_t size) noexcept {
  const int error = nextPosixMemalign(block, alignment, size);
  if (error == 0)
    track(*block, size, __builtin_return_address(0));
  return error;
}

CUTIDY_EXPORT void free(void *block) noexcept {
  Runtime *runtime = observer();
  if (runtime == nullptr || block == nullptr ||
      !belongsToCuda(*runtime, block, untrack(*runtime, block).has_value()))
    nextFree(block);
}

CUTIDY_EXPORT void *realloc(void *block, size_t size) noexcept {
  Runtime *runtime = observer();
  std::optional<HeapBlock> old;
  if (runtime != nullptr && block != nullptr) {
    old = untrack(*runtime, block);
    if (belongsToCuda(*runtime, block, old.has_value()))
      return nullptr;
  }
  void *moved = nextRealloc(block, size);
  if (moved == nullptr && size != 0 && old)
    track(block, old->size, pointerTo(old->caller));
  return track(moved, size, __builtin_return_address(0));
}

/// A program that asks for the usable size may use all of it, so enlarge the recorded block.
CUTIDY_EXPORT size_t malloc_usable_size(void *block) noexcept {
  const size_t size = nextUsableSize(block);
  if (Runtime *runtime = observer(); runtime != nullptr && untrack(*runtime, block))
    track(block, size, __builtin_return_address(0));
  return size;
}

CUTIDY_EXPORT void *mmap(void *at, size_t size, int access, int flags, int file,
                         off_t offset) noexcept {
  return mapMemory(at, size, access, flags, file, offset, __builtin_return_address(0));
}

CUTIDY_EXPORT void *mmap64(void *at, size_t size, int access, int flags, int file,
                           off64_t offset) noexcept {
  return mapMemory(at, size, access, flags, file, offset, __builtin_return_address(0));
}

// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

} // namespace cutidy::runtime
