// Pointers that the path loses, and that only tracing them back can tell the kind of.
#include <cstdlib>
#include <utility>

__global__ void relax(float *to, const float *from) { to[threadIdx.x] = from[threadIdx.x]; }

void swapsInLoop(int steps) {
  float *now, *next;
  cudaMalloc(&now, 64);
  cudaMalloc(&next, 64);
  cudaMemset(now, 0, 64);
  for (int level = 0; level < steps; ++level)
    for (int step = 0; step < level; ++step) {
      relax<<<1, 16>>>(next, now);
      std::swap(now, next);
    }
  cudaFree(now);
  cudaFreeHost(next); // expect: cuda-mismatched-free
}

// A call that the callee makes to itself is never followed.
static void fill(float *values, int depth) {
  if (depth > 0)
    fill(values + 1, depth - 1);
  values[0] = depth;
}

#define TEN(x) x x x x x x x x x x
#define WORK(sum) TEN(TEN(TEN(sum += rand();)))

// These are too large to follow.
static float *decode(int n) {
  float *pixels = (float *)malloc(n * sizeof(float));
  WORK(n)
  fill(pixels, n);
  return pixels;
}
static void decodeInto(float **pixels, int n) {
  WORK(n)
  *pixels = (float *)malloc(n * sizeof(float));
}
static float *decodeOrKeep(float *kept, int n) {
  WORK(n)
  return n > 4 ? decode(n) : kept;
}
static void release(void *memory) { cudaFree(memory); }

void usesResultOnDevice(float *out, int n) {
  relax<<<1, 16>>>(out, decode(n)); // expect: cuda-host-pointer-on-device
  float *pixels = decode(n);
  cudaFree(pixels); // expect: cuda-mismatched-free
}
void freesResultThroughHelper(int n) {
  release(decode(n)); // expect: cuda-mismatched-free
}
void uploadsResult(float *out, int n) {
  float *pixels = decode(n);
  cudaMemcpy(out, pixels, 64, cudaMemcpyHostToDevice);
  free(pixels);
}
void freesEitherKind(int n) {
  float *spare;
  cudaMalloc(&spare, 64);
  cudaFree(decodeOrKeep(spare, n));
}
void freesCallersPointer(float *given, int n) { cudaFree(decodeOrKeep(given, n)); }
void freesByFlag(int n, bool isOnDevice) {
  float *pixels = decode(n);
  if (isOnDevice)
    cudaFree(pixels);
}

// Three functions go against this trace, so it is likelier to be wrong than they are.
static float *reserve(int n) {
  WORK(n)
  return (float *)malloc(n * sizeof(float));
}
void firstUser(float *out, int n) { relax<<<1, 16>>>(out, reserve(n)); }
void secondUser(float *out, int n) { relax<<<2, 16>>>(out, reserve(n)); }
void thirdUser(float *out, int n) { relax<<<3, 16>>>(out, reserve(n)); }

struct Image {
  float *pixels;
  float *mask;
};
void load(int n, Image *image) {
  decodeInto(&image->pixels, n);
  decodeInto(&image->mask, n);
}
void adopt(int, Image *image, float *mask) { image->mask = mask; }
void drop(int, Image *image) {
  cudaFree(image->pixels); // expect: cuda-mismatched-free
  cudaFree(image->mask);
}

class Buffer {
public:
  explicit Buffer(void *memory) : memory_(memory) {}
  void drop() {
    cudaFreeHost(memory_); // expect: cuda-mismatched-free
  }

private:
  void *memory_;
};
Buffer *makeBuffer(int bytes) {
  void *memory;
  cudaMalloc(&memory, bytes);
  return new Buffer(memory);
}

int main() {
  void *const table[] = {(void *)load, (void *)adopt, (void *)drop};
  return table[rand() % 3] != nullptr;
}
