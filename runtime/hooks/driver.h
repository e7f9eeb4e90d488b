#pragma once

#include "runtime/rules/launch_rules.h"

#include <cstddef>

/// The few calls that we make to the driver, which the program has loaded by then.
namespace cutidy::runtime::driver {

ParameterSizes parameterSizes(const void *kernel);

/// Waits for the current context, if there is one. False if its work has failed.
bool synchronize();

bool copyToHost(void *to, Address from, std::size_t bytes);

} // namespace cutidy::runtime::driver
