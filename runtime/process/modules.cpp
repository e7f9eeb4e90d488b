#include "runtime/process/modules.h"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <link.h>
#include <span>

namespace cutidy::runtime {
namespace {

std::string pathOf(const dl_phdr_info &info) {
  std::error_code ignored;
  if (*info.dlpi_name == '\0')
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
  return std::filesystem::absolute(info.dlpi_name, ignored);
}

int addModule(dl_phdr_info *info, std::size_t /*size*/, void *modules) {
  Module module{pathOf(*info), info->dlpi_addr, {std::numeric_limits<Address>::max(), 0}, {}};
  for (const auto &header : std::span(info->dlpi_phdr, info->dlpi_phnum)) {
    if (header.p_type == PT_TLS && info->dlpi_tls_data != nullptr)
      module.data.push_back(
          {addressOf(info->dlpi_tls_data), addressOf(info->dlpi_tls_data) + header.p_memsz});
    if (header.p_type != PT_LOAD)
      continue;
    const Address start = info->dlpi_addr + header.p_vaddr;
    module.range = {std::min(module.range.start, start),
                    std::max(module.range.end, start + header.p_memsz)};
    if ((header.p_flags & PF_W) != 0)
      module.data.push_back({start, start + header.p_memsz});
  }
  static_cast<std::vector<Module> *>(modules)->push_back(std::move(module));
  return 0;
}

int countChanges(dl_phdr_info *info, std::size_t /*size*/, void *changes) {
  *static_cast<std::uint64_t *>(changes) = info->dlpi_adds + info->dlpi_subs;
  return 1;
}

Address startOf(const Module &module) {
  return module.range.start;
}

} // namespace

std::vector<Module> listModules() {
  std::vector<Module> modules;
  dl_iterate_phdr(addModule, &modules);
  return modules;
}

void ModuleTable::refresh() {
  const std::uint64_t before = changes_;
  dl_iterate_phdr(countChanges, &changes_);
  if (changes_ == before)
    return;
  modules_ = listModules();
  std::ranges::sort(modules_, {}, startOf);
}

const Module *ModuleTable::find(Address address) const {
  const auto after = std::ranges::upper_bound(modules_, address, {}, startOf);
  if (after == modules_.begin() || !std::prev(after)->range.contains(address))
    return nullptr;
  return &*std::prev(after);
}

} // namespace cutidy::runtime
