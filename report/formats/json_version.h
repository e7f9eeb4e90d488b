#pragma once

#include "report/stored_json.h"

namespace cutidy::report {

/// A new member needs no new version, as long as a reader that ignores it is not misled.
inline constexpr StoredFormat storedReport{
    .noun = "report", .option = "--format=json", .version = 1};

} // namespace cutidy::report
