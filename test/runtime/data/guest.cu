// Programs that do things that a careless tool would break. The bad twin shows that the checks are
// still awake afterwards.

#include "scenario.h"

#include <cerrno>
#include <csetjmp>
#include <csignal>
#include <string>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

static void churn(int rounds) {
  for (int round = 0; round < rounds; ++round) {
    std::vector<int> values(1 + round % 300);
    int *copy = onDevice(values.size()), first = 0;
    cudaMemcpy(copy, values.data(), values.size() * sizeof(int), up);
    cudaMemcpy(&first, copy, sizeof first, down);
    cudaFree(copy);
  }
}

SCENARIO(threads) {
  std::vector<std::thread> threads;
  for (int i = 0; i < 4; ++i)
    threads.emplace_back([=] {
      churn(300);
      const int values[4] = {};
      cudaMemcpy(onDevice(8), values, bad ? 20 : 16, up); // expect: cuda-buffer-overflow
    });
  for (std::thread &thread : threads)
    thread.join();
}

SCENARIO(forkWhileBusy) {
  churn(1);
  std::thread busy(churn, 500);
  for (int i = 0; i < 20; ++i) {
    if (fork() == 0)
      _exit(std::string(1000, 'x').size() == 1000 ? 0 : 1);
    int status = -1;
    wait(&status);
    ASSURE(status == 0);
  }
  busy.join();
  cudaMemset(onDevice(1), 0, bad ? 8 : 4); // expect: cuda-buffer-overflow
}

SCENARIO(childProcess) {
  if (std::getenv("IS_CHILD") != nullptr) {
    cudaMemset(onDevice(1), 0, bad ? 8 : 4); // expect: cuda-buffer-overflow
    return;
  }
  setenv("IS_CHILD", "1", 1);
  if (fork() == 0)
    execl("/proc/self/exe", "child", "childProcess", bad ? "bad" : "good", nullptr);
  wait(nullptr);
}

static sigjmp_buf recovery;

SCENARIO(ownFaultHandler) {
  struct sigaction action {}, seen{};
  sigaction(SIGSEGV, nullptr, &seen);
  ASSURE(seen.sa_handler == SIG_DFL);
  action.sa_sigaction = [](int, siginfo_t *, void *) { siglongjmp(recovery, 1); };
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &action, nullptr);
  int *device = onDevice(1);
  sigaction(SIGSEGV, nullptr, &seen);
  ASSURE(seen.sa_sigaction == action.sa_sigaction);
  void *guard = mmap(nullptr, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (sigsetjmp(recovery, 1) == 0) {
    *static_cast<volatile int *>(bad ? device : guard) = 1; // expect: cuda-host-deref
    ASSURE(!"the handler did not run");
  }
  churn(1);
}

SCENARIO(handlerSetWithSignal) {
  signal(SIGSEGV, [](int) { _exit(0); });
  volatile int *device = onDevice(1);
  *(bad ? device : nullptr) = 1; // expect: cuda-host-deref
  ASSURE(!"the handler did not run");
}

SCENARIO(resetAndGoOn) {
  for (int i = 0; i < 3; ++i) {
    churn(3);
    cudaDeviceReset();
  }
  cudaMemset(onDevice(1), 0, bad ? 8 : 4); // expect: cuda-buffer-overflow
}

static struct Owner {
  int *values = nullptr;
  ~Owner() { cudaFree(values); }
} owner;

SCENARIO(callsAtExit) {
  static bool twice = bad;
  owner.values = onDevice(1);
  std::atexit([] {
    int *last = onDevice(1);
    cudaFree(last);
    cudaFree(twice ? last : nullptr); // expect: cuda-double-free
  });
}

SCENARIO(descriptorsClosed) {
  for (int descriptor = 3; descriptor < 256; ++descriptor)
    close(descriptor);
  int *values = onDevice(1);
  cudaMemset(values, 0, bad ? 8 : 4); // expect: cuda-buffer-overflow
  errno = EDOM;
  std::free(std::malloc(100));
  ASSURE(errno == EDOM);
}

SCENARIO(killedAfterwards) {
  cudaMemset(onDevice(1), 0, bad ? 8 : 4); // expect: cuda-buffer-overflow
  if (bad)
    raise(SIGKILL);
}

static long peakKilobytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

SCENARIO(manyCalls) {
  int *device = onDevice(1);
  const auto loop = [&] {
    churn(6000);
    for (int i = 0; i < 6000; ++i)
      cudaMemset(device, 0, bad ? 8 : 4); // expect: cuda-buffer-overflow
  };
  loop();
  const long before = peakKilobytes();
  for (int i = 0; i < 3; ++i)
    loop();
  ASSURE(peakKilobytes() - before < 1024);
}
