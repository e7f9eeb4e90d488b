// The injected libraries carry their own unwinder, which asks `_dl_find_object` for the table of
// frames that covers an address. glibc has that from 2.35. The linker sends the calls here.

#include <link.h>

#include <cstdint>
#include <span>

// NOLINTBEGIN(misc-use-internal-linkage): the linker finds these by their labels.
namespace cutidy::old_glibc {

/// The start of glibc's `struct dl_find_object` on x86-64. The unwinder reads only the last member.
struct FoundObject {
  std::uint64_t flags;
  void *start;
  void *end;
  link_map *map;
  void *frameTable;
};

/// Null where glibc lacks it.
[[gnu::weak]] int findQuickly(void *address, FoundObject *found) asm("__real__dl_find_object");

namespace {

struct Search {
  std::uintptr_t address;
  void *frameTable;
};

int searchModule(dl_phdr_info *module, std::size_t /*size*/, void *argument) {
  auto &search = *static_cast<Search *>(argument);
  bool holdsAddress = false;
  search.frameTable = nullptr;
  for (const Elf64_Phdr &segment : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
    const std::uintptr_t start = module->dlpi_addr + segment.p_vaddr;
    if (segment.p_type == PT_LOAD && search.address - start < segment.p_memsz)
      holdsAddress = true;
    else if (segment.p_type == PT_GNU_EH_FRAME)
      search.frameTable = reinterpret_cast<void *>(start);
  }
  return holdsAddress;
}

} // namespace

int findObject(void *address, FoundObject *found) asm("__wrap__dl_find_object");
int findObject(void *address, FoundObject *found) {
  // The search below takes the loader's lock, and `cutidy run` unwinds at every CUDA call.
  if (findQuickly != nullptr)
    return findQuickly(address, found);
  Search search{reinterpret_cast<std::uintptr_t>(address), nullptr};
  if (dl_iterate_phdr(searchModule, &search) == 0)
    return -1;
  *found = {.frameTable = search.frameTable};
  return 0;
}

} // namespace cutidy::old_glibc
// NOLINTEND(misc-use-internal-linkage)
