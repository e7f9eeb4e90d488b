#pragma once

// A scenario is a pair of twins: `program NAME bad` makes the mistakes that are marked in it, and
// `program NAME good` must run clean and end with status 0.

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>

struct Scenario {
  const char *name;
  void (*run)(bool bad);
  Scenario *next = first();

  Scenario(const char *name, void (*run)(bool)) : name(name), run(run) { first() = this; }

  static Scenario *&first() {
    static Scenario *scenario;
    return scenario;
  }
};

#define SCENARIO(name)                                                                             \
  static void name(bool bad);                                                                      \
  static Scenario name##Scenario(#name, name);                                                     \
  static void name([[maybe_unused]] bool bad)

#define ASSURE(condition) ((condition) ? (void)0 : (std::puts("failed: " #condition), std::exit(3)))

// So that a scenario need not release what it takes.
void *kept[1024];
static std::atomic<unsigned> keptCount;

template <class T = int>
T *onDevice(size_t count) {
  T *memory = nullptr;
  cudaMalloc(&memory, count * sizeof(T));
  cudaMemset(memory, 0, count * sizeof(T));
  kept[keptCount++ % 1024] = memory;
  return memory;
}

template <class T = int>
T *onHeap(size_t count) {
  return static_cast<T *>(std::calloc(count, sizeof(T)));
}

constexpr cudaMemcpyKind up = cudaMemcpyHostToDevice;
constexpr cudaMemcpyKind down = cudaMemcpyDeviceToHost;

int main(int argc, char **argv) {
  for (Scenario *scenario = Scenario::first(); scenario != nullptr; scenario = scenario->next)
    if (argc == 3 && std::strcmp(argv[1], scenario->name) == 0) {
      scenario->run(std::strcmp(argv[2], "bad") == 0);
      return 0;
    }
  return 4;
}
