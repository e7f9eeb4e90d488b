#include <ios>

namespace {

// A Catch2 built with GCC 13 or later expects libstdc++ to set up std::cout. Older ones do not.
const std::ios_base::Init standardStreams;

} // namespace
