#pragma once

#include "contracts/contract.h"
#include "test/contracts/declarations.h"

#include <set>
#include <string>

namespace cutidy::test {

/// How a contract contradicts a prototype; empty if it does not. `properties` are those that
/// handles can have.
std::string contradiction(const contracts::Contract &contract, const Prototype &prototype,
                          const Declarations &header, const std::set<std::string> &properties);

} // namespace cutidy::test
