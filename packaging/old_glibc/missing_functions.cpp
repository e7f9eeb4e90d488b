// What LLVM, Z3 and the C++ library call when they were built with a newer glibc, and 2.28 lacks.
// The names are given as labels, since each release of glibc declares a different set of them.

#include <pthread.h>
#include <sys/random.h>

#include <cstdarg>
#include <cstdint>
#include <ctime>

// NOLINTBEGIN(misc-use-internal-linkage): the linker finds these by their labels.
namespace cutidy::old_glibc {

// What 2.28 has in their place. Newer headers hide these names, or turn them into the newer ones.
int oldStat(int layout, const char *path, void *status) asm("__xstat");
long oldToLong(const char *text, char **end, int base) asm("strtol");
unsigned long oldToUnsigned(const char *text, char **end, int base) asm("strtoul");
int oldScan(const char *text, const char *format, std::va_list values) asm("__isoc99_vsscanf");

/// From 2.32. Saying that there may be other threads is always safe.
char isSingleThreaded asm("__libc_single_threaded") = 0;

/// From 2.33.
int statusOf(const char *path, void *status) asm("stat");
int statusOf(const char *path, void *status) {
  constexpr int layoutOnX86 = 1;
  return oldStat(layoutOnX86, path, status);
}

/// From 2.33. LLVM asks only for its timers' reports, which cutidy never prints.
struct HeapUsage {
  std::size_t counters[10]; // NOLINT(modernize-avoid-c-arrays): glibc's layout.
};
HeapUsage heapUsage() asm("mallinfo2");
HeapUsage heapUsage() {
  return {};
}

/// From 2.30. The older function can wait only by the calendar's clock.
int lockBy(pthread_mutex_t *mutex, clockid_t clock,
           const timespec *deadline) asm("pthread_mutex_clocklock");
int lockBy(pthread_mutex_t *mutex, clockid_t clock, const timespec *deadline) {
  timespec now{};
  timespec until{};
  clock_gettime(clock, &now);
  clock_gettime(CLOCK_REALTIME, &until);
  constexpr long second = 1'000'000'000;
  // A second is borrowed, so that the remainder is not negative.
  const long nanoseconds = second + until.tv_nsec + deadline->tv_nsec - now.tv_nsec;
  until.tv_sec += deadline->tv_sec - now.tv_sec - 1 + nanoseconds / second;
  until.tv_nsec = nanoseconds % second;
  return pthread_mutex_timedlock(mutex, &until);
}

/// From 2.36.
std::uint32_t randomNumber() asm("arc4random");
std::uint32_t randomNumber() {
  std::uint32_t value = 0;
  // A request this small is never cut short.
  return getrandom(&value, sizeof value, 0) == sizeof value ? value : 0;
}

// From 2.38. They differ from the older ones only in that they also read "0b101".

long toLong(const char *text, char **end, int base) asm("__isoc23_strtol");
long toLong(const char *text, char **end, int base) {
  return oldToLong(text, end, base);
}

long long toLongLong(const char *text, char **end, int base) asm("__isoc23_strtoll");
long long toLongLong(const char *text, char **end, int base) {
  return oldToLong(text, end, base);
}

unsigned long toUnsigned(const char *text, char **end, int base) asm("__isoc23_strtoul");
unsigned long toUnsigned(const char *text, char **end, int base) {
  return oldToUnsigned(text, end, base);
}

unsigned long long toUnsignedLongLong(const char *text, char **end,
                                      int base) asm("__isoc23_strtoull");
unsigned long long toUnsignedLongLong(const char *text, char **end, int base) {
  return oldToUnsigned(text, end, base);
}

int scan(const char *text, const char *format, ...) asm("__isoc23_sscanf");
int scan(const char *text, const char *format, ...) { // NOLINT(*-avoid-variadic-functions)
  std::va_list values;
  va_start(values, format);
  const int count = oldScan(text, format, values);
  va_end(values);
  return count;
}

} // namespace cutidy::old_glibc
// NOLINTEND(misc-use-internal-linkage)
