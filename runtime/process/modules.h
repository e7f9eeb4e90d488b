#pragma once

#include "runtime/process/memory.h"

#include <cstdint>
#include <string>
#include <vector>

namespace cutidy::runtime {

/// The executable or a shared library.
struct Module {
  std::string path;
  Address bias = 0; ///< Subtract this from an address in memory to get the one in the file.
  Range range;
  std::vector<Range> data; ///< Writable segments, and the calling thread's thread-locals.
};

/// The executable comes first.
std::vector<Module> listModules();

class ModuleTable {
public:
  /// Cheap unless a library was loaded or unloaded since the last time.
  void refresh();

  /// The module that contains `address`, as of the last `refresh`; or null.
  [[nodiscard]] const Module *find(Address address) const;

private:
  std::vector<Module> modules_;
  std::uint64_t changes_ = 0;
};

} // namespace cutidy::runtime
