#pragma once

#include "driver/record_store.h"
#include "tool/cache/cache.h"

namespace cutidy::tool {

/// Storage in the cache, if there is one, for the recorded analysis results of entry functions.
/// They are valid only for this exact build of cutidy.
driver::RecordStore::Shelf recordShelf(const std::optional<Cache> &cache);

} // namespace cutidy::tool
