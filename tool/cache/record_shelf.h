#pragma once

#include "driver/record_store.h"
#include "tool/cache/cache.h"

namespace cutidy::tool {

/// Keeps the results of entries in the cache, if there is one, for this very build of the program.
driver::RecordStore::Shelf recordShelf(const std::optional<Cache> &cache);

} // namespace cutidy::tool
