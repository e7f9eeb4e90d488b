// LLVM calls arc4random, which glibc has only from 2.36. With this definition, a program built on
// Debian 12 also starts on Ubuntu 22.04.

#include <cstdint>
#include <sys/random.h>

extern "C" std::uint32_t arc4random() noexcept {
  std::uint32_t value = 0;
  // A request this small is never cut short.
  return getrandom(&value, sizeof value, 0) == sizeof value ? value : 0;
}
