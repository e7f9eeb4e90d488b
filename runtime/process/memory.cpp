#include "runtime/process/memory.h"

#include <pthread.h>
#include <sys/uio.h>
#include <unistd.h>

namespace cutidy::runtime {

bool tryRead(Address from, void *to, std::size_t bytes) {
  const iovec source{pointerTo(from), bytes};
  const iovec destination{to, bytes};
  return process_vm_readv(getpid(), &destination, 1, &source, 1, 0) == static_cast<ssize_t>(bytes);
}

std::optional<Address> tryReadWord(Address from) {
  Address word = 0;
  return tryRead(from, &word, sizeof word) ? std::optional(word) : std::nullopt;
}

Range currentStack() {
  thread_local Range stack;
  pthread_attr_t attributes;
  if (stack.end == 0 && pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void *start = nullptr;
    std::size_t size = 0;
    pthread_attr_getstack(&attributes, &start, &size);
    pthread_attr_destroy(&attributes);
    stack = {addressOf(start), addressOf(start) + size};
  }
  return stack;
}

} // namespace cutidy::runtime
