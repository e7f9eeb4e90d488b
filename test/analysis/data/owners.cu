// Memory whose owner is easy to mistake, and waits that library code makes.
#include <algorithm>
#include <exception>
#include <functional>
#include <future>
#include <memory>
#include <variant>
#include <vector>

__global__ void fill(float *values) { values[threadIdx.x] = 1; }

class ListsItsBlocks {
  std::vector<void *> blocks_;
  float *weights_, *scratch_;

public:
  ListsItsBlocks() {
    cudaMalloc(&weights_, 64);
    cudaMalloc(&scratch_, 64);
    blocks_.push_back(weights_);
  }
  ~ListsItsBlocks() {
    cudaFree(scratch_);
    for (void *block : blocks_)
      cudaFree(block);
  }
};

class ListsNoBlocks {
  float *weights_, *scratch_;

public:
  ListsNoBlocks() {
    cudaMalloc(&weights_, 64); // expect: cuda-leak
    cudaMalloc(&scratch_, 64);
  }
  ~ListsNoBlocks() { cudaFree(scratch_); }
};

struct Managed {
  static void *operator new(size_t bytes) {
    void *memory;
    cudaMallocManaged(&memory, bytes);
    return memory;
  }
  static void operator delete(void *memory) { cudaFree(memory); }
};
struct Cell : Managed {
  float value;
};
void deletesThroughItsOwnOperator() { std::unique_ptr<Cell> cell(new Cell); }
void deletesManagedMemory() {
  float *value;
  cudaMallocManaged(&value, sizeof(float));
  std::unique_ptr<float> owner(value);
} // expect: cuda-mismatched-free

struct Block {
  float *data = nullptr;
  Block() { cudaMalloc(&data, 64); }
  Block(const Block &) { cudaMalloc(&data, 64); }
  ~Block() { cudaFree(data); }
};
struct TwoBlocks {
  Block blocks[2];
};
void copiesEachElement() {
  TwoBlocks first;
  TwoBlocks second = first;
}

struct Storage {
  float *data;
  Storage() { cudaMalloc(&data, 64); }
  ~Storage() { cudaFree(data); }
};
struct Readable : virtual Storage {
  float *host = new float[16];
  ~Readable() { delete[] host; }
};
struct Writable : virtual Storage {};
struct Both : Readable, Writable {};
void sharesOneBase() {
  Both both;
  fill<<<1, 16>>>(both.data);
}

float readsAfterNoWait(cudaStream_t stream, float *managed) {
  float *pinned;
  cudaMallocHost(&pinned, 64);
  cudaMemcpyAsync(pinned, managed, 64, cudaMemcpyDeviceToHost, stream);
  const float first = pinned[0]; // expect: cuda-missing-sync
  cudaFreeHost(pinned);
  return first;
}

#define READS_AFTER(name, ...)                                                                     \
  float name(std::vector<cudaStream_t> streams, float *device, std::variant<int, float> mode) {    \
    float *pinned;                                                                                 \
    cudaMallocHost(&pinned, 64);                                                                   \
    cudaStream_t stream;                                                                           \
    cudaStreamCreate(&stream);                                                                     \
    streams.push_back(stream);                                                                     \
    cudaMemcpyAsync(pinned, device, 64, cudaMemcpyDeviceToHost, stream);                           \
    __VA_ARGS__;                                                                                   \
    const float first = pinned[0];                                                                 \
    cudaFreeHost(pinned);                                                                          \
    cudaStreamDestroy(stream);                                                                     \
    return first;                                                                                  \
  }
READS_AFTER(eachStream, std::for_each(streams.begin(), streams.end(), cudaStreamSynchronize))
READS_AFTER(eachLambda, std::for_each(streams.begin(), streams.end(),
                                      [](cudaStream_t each) { cudaStreamSynchronize(each); }))
READS_AFTER(aFuture, std::async([&] { cudaStreamSynchronize(stream); }).get())
READS_AFTER(aVisitor, std::visit([&](auto) { cudaStreamSynchronize(stream); }, mode))
READS_AFTER(aDeleter, { std::shared_ptr<void> guard(nullptr, [&](void *) { cudaStreamSynchronize(stream); }); })
READS_AFTER(noWait, std::for_each(streams.begin(), streams.end(), [](cudaStream_t) {})) // expect: cuda-missing-sync

struct FreesOnFailure {
  float *data;
  int before = std::uncaught_exceptions();
  ~FreesOnFailure() {
    if (std::uncaught_exceptions() > before)
      cudaFree(data);
  }
};
float *keepsUnlessItThrows() {
  float *data;
  cudaMalloc(&data, 64);
  { FreesOnFailure guard{data}; }
  fill<<<1, 16>>>(data);
  return data;
}

struct FreesOnSuccess {
  float *data;
  ~FreesOnSuccess() {
    if (std::uncaught_exceptions() == 0)
      cudaFree(data);
  }
};
void freesInItsHandler(int count) {
  float *data;
  cudaMalloc(&data, 64);
  try {
    FreesOnSuccess guard{data};
    if (count > 16)
      throw count;
  } catch (int) {
    cudaFree(data);
  }
}

struct Fatal {
  [[noreturn]] ~Fatal();
  Fatal &operator<<(const char *);
};
struct Warning {
  ~Warning() {}
  Warning &operator<<(const char *) { return *this; }
};
void endsInADestructor(int count) {
  float *data;
  cudaMalloc(&data, 64);
  if (count > 16) {
    cudaFree(data);
    Fatal() << "too many";
  }
  cudaFree(data);
}
void goesOnAfterADestructor(int count) {
  float *data;
  cudaMalloc(&data, 64);
  if (count > 16) {
    cudaFree(data);
    Warning() << "too many";
  }
  cudaFree(data); // expect: cuda-double-free
}

void deleterWithNoState() {
  float *d;
  cudaMalloc(&d, 128);
  std::shared_ptr<float>(d, [](float *owned) { cudaFree(owned); }).reset();
  cudaFree(d); // expect: cuda-double-free
}

void replacesWhatItFinds() {
  std::vector<float *> live(2);
  cudaMalloc(&live[0], 128);
  float *first = live[0];
  *std::find(live.begin(), live.end(), first) = nullptr;
  cudaFree(first);
  for (float *each : live)
    cudaFree(each);
}

void movesOwnersOut(std::vector<std::shared_ptr<float>> &kept) {
  float *d;
  cudaMalloc(&d, 128);
  std::vector<std::shared_ptr<float>> fresh;
  fresh.push_back(std::shared_ptr<float>(d, cudaFree));
  std::move(fresh.begin(), fresh.end(), std::back_inserter(kept));
  fresh.clear();
  fill<<<1, 32>>>(d);
}
