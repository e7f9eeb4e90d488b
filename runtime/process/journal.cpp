#include "runtime/process/journal.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cutidy::runtime {

Journal::Journal(const std::string &folder) : path_(folder + journalName) {
  const int file = open((folder + tallyName).c_str(), O_RDWR | O_CLOEXEC);
  if (file < 0)
    return;
  struct stat status{};
  if (fstat(file, &status) == 0 && status.st_size == sizeof(Tally)) {
    void *mapped = mmap(nullptr, sizeof(Tally), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    tally_ = mapped == MAP_FAILED ? nullptr : static_cast<Tally *>(mapped);
  }
  close(file);
}

void Journal::append(const Event &event) const {
  const int file = open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file < 0)
    return;
  // One write, so that the events of several processes do not interleave.
  const std::string bytes = encode(event);
  [[maybe_unused]] const ssize_t written = write(file, bytes.data(), bytes.size());
  close(file);
}

} // namespace cutidy::runtime
