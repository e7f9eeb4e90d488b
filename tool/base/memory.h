#pragma once

#include <cstdint>
#include <string>

/// Living within `ulimit -v`. All amounts are bytes of address space.
namespace cutidy::tool {

std::uint64_t memoryInUse();
/// The largest number there is, if there is no limit.
std::uint64_t memoryLeft();

/// "out of memory", with the limit if there is one.
std::string outOfMemory();

/// `stop` is called in place of an abort. It must neither allocate nor return.
void whenMemoryRunsOut(void (*stop)());
/// Makes a lack of memory, or whatever else LLVM would abort for, an error with a message and
/// status 2.
void failWhenMemoryRunsOut();

/// At most `wanted`, and no more than there is room for the stacks and heaps of.
unsigned affordableThreads(unsigned wanted);

} // namespace cutidy::tool
