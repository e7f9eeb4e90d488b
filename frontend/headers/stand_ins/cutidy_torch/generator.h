// Generators of random numbers, and ATen's global settings.
#pragma once

#include "devices.h"

#include <mutex>

struct THCState;

namespace c10 {
struct GeneratorImpl : intrusive_ptr_target {
  std::mutex mutex_;
  Device device() const;
};
} // namespace c10

namespace at {
struct Generator {
  Generator();
  bool defined() const;
  void set_current_seed(uint64_t seed);
  uint64_t current_seed() const;
  uint64_t seed();
  std::mutex &mutex();
  Device device() const;
  template <class T>
  T *get() const;

private:
  intrusive_ptr<GeneratorImpl> impl_;
};
template <class T>
T *check_generator(std::optional<Generator> generator);
template <class T>
T *get_generator_or_default(const std::optional<Generator> &generator, const Generator &otherwise);
void manual_seed(uint64_t seed);

class Context {
public:
  const Generator &defaultGenerator(Device device);
  CUTIDY_CONST_METHODS(bool, (), deterministicAlgorithms, deterministicCuDNN, benchmarkCuDNN,
                       userEnabledCuDNN, allowTF32CuBLAS)
  static void alertNotDeterministic(const std::string_view &caller);
  void lazyInitDevice(DeviceType type);
  THCState *lazyInitCUDA();
};
Context &globalContext();
bool hasCUDA();
} // namespace at
