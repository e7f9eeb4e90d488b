#include <cstdarg>
#include <functional>
#include <memory>
#include <stdexcept>

__global__ void fill(float *values) { values[threadIdx.x] = 1; }

static std::shared_ptr<float> shared() {
  float *d;
  cudaMalloc(&d, 64);
  return {d, cudaFree};
}

void outlivesFunction() {
  float *raw;
  {
    std::function<void()> work;
    {
      auto buffer = shared();
      raw = buffer.get();
      work = [buffer] {};
    }
    fill<<<1, 16>>>(raw);
  }
  fill<<<1, 16>>>(raw); // expect: cuda-use-after-free
}

void throughVoid() {
  auto buffer = shared();
  float *raw = buffer.get();
  void *parcel = new std::shared_ptr<float>(buffer);
  buffer.reset();
  fill<<<1, 16>>>(raw);
  delete static_cast<std::shared_ptr<float> *>(parcel);
  fill<<<1, 16>>>(raw); // expect: cuda-use-after-free
}

static void freeAll(void *first, ...) {
  va_list others;
  va_start(others, first);
  for (void *each = first; each != nullptr; each = va_arg(others, void *))
    cudaFree(each);
  va_end(others);
}
void listsAll() {
  float *a, *b;
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  freeAll(a, b, nullptr);
}
void listsTooFew() {
  float *a, *b, *c;
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  cudaMalloc(&c, 64); // expect: cuda-leak
  freeAll(a, b, nullptr);
}

static void finish(float *d, int count) {
  if (count > 16) {
    cudaFree(d);
    throw std::runtime_error("too many");
  }
}
void handlerFreesAgain(float *d, int count) {
  try {
    finish(d, count);
  } catch (const std::exception &) {
    cudaFree(d); // expect: cuda-double-free
  }
}
void handlerOnlyReports(float *d, int count) {
  try {
    finish(d, count);
  } catch (const std::exception &) {
    return;
  }
  cudaFree(d);
}

struct Guard {
  float *memory;
  ~Guard() { cudaFree(memory); }
};
void usesAfterUnwinding(float *d) {
  try {
    const Guard guard{d};
    throw std::runtime_error("stop");
  } catch (const std::exception &) {
    fill<<<1, 16>>>(d); // expect: cuda-use-after-free
  }
}
void usesBeforeUnwinding(float *d) {
  const Guard guard{d};
  try {
    throw std::runtime_error("stop");
  } catch (const std::exception &) {
    fill<<<1, 16>>>(d);
  }
}

struct Arena {
  virtual float *take() = 0;
  virtual void give(float *) = 0;
};
struct DeviceArena : Arena {
  float *take() override {
    float *d;
    cudaMalloc(&d, 64);
    return d;
  }
  void give(float *d) override { cudaFree(d); }
};
struct PinnedArena : Arena {
  float *take() override {
    float *h;
    cudaMallocHost(&h, 64);
    return h;
  }
  void give(float *h) override { cudaFreeHost(h); }
};
void givesBack(Arena &arena) {
  float *block = arena.take();
  cudaMemset(block, 0, 64);
  arena.give(block);
}
void overrunsEither(Arena &arena) {
  float *block = arena.take();
  cudaMemset(block, 0, 128); // expect: cuda-buffer-overflow
  arena.give(block);
}

static void copyUnlessSame(float *const &from, float *const &to) {
  if (&from == &to)
    cudaMemset(to, 0, 16);
}
void copiesIntoLocal(float *const &from) {
  float *to = nullptr;
  copyUnlessSame(from, to);
}

struct Field {
  virtual ~Field() = default;
};
struct Gauge : Field {
  float *links;
  Gauge() { cudaMalloc(&links, 64); }
  ~Gauge() override { cudaFree(links); }
};
static Field *makeGauge() { return new Gauge; }
void deletesAfterCast() { delete dynamic_cast<Gauge *>(makeGauge()); }

struct Settings {
  int steps = 4;
};
__constant__ Settings settings;

template <class T> struct NeverUsed {
  void clear(int count) {
    T *d;
    cudaMalloc(&d, count * sizeof(T));
    cudaMemset(d, 0, count * sizeof(T));
    cudaMemset(d, 0, count * sizeof(float)); // expect: cuda-size-mismatch
    cudaFree(d);
  }
};

namespace picked {
struct Device {
  virtual void fetch(float *to, const float *from) = 0;
};
struct Cpu : Device {
  void fetch(float *to, const float *from) override { *to = *from; }
};
struct Gpu : Device {
  void fetch(float *to, const float *from) override {
    cudaMemcpy(to, from, sizeof *to, cudaMemcpyDeviceToHost);
  }
};

float byMode(bool onGpu) {
  Cpu cpu;
  Gpu gpu;
  Device *device = onGpu ? static_cast<Device *>(&gpu) : &cpu;
  float *d, first;
  cudaMalloc(&d, 64);
  fill<<<1, 16>>>(d);
  device->fetch(&first, d);
  cudaFree(d);
  return first;
}

float alwaysTheCpu() {
  Cpu cpu;
  Device *device = &cpu;
  float *d, first;
  cudaMalloc(&d, 64);
  fill<<<1, 16>>>(d);
  device->fetch(&first, d); // expect: cuda-host-deref
  cudaFree(d);
  return first;
}
} // namespace picked

#define TEST_FOR_TYPES(name) template <class T> struct name
TEST_FOR_TYPES(Clears) {
  void run(T *d, int count) { cudaMemset(d, 0, count * sizeof(float)); }
};

namespace destroyed {
struct Model {
  virtual ~Model() { dispose(); }
  virtual void dispose() {}
};
struct Detector : Model {
  float *boxes;
  Detector() { cudaMalloc(&boxes, 64); }
  ~Detector() override { dispose(); }
  void dispose() override { cudaFree(boxes); }
};
void disposesOnce() { Detector detector; }
} // namespace destroyed
