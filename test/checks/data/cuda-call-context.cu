#include <unistd.h>

static void waits(void *) { cudaDeviceSynchronize(); } // expect
static void counts(void *counter) { ++*static_cast<int *>(counter); }
void queues(cudaStream_t s, int *counter) {
  cudaLaunchHostFunc(s, waits, nullptr);
  cudaLaunchHostFunc(s, counts, counter);
}

void forksLate(float *d) {
  cudaMemset(d, 0, 4);
  if (fork() == 0)
    cudaMemset(d, 0, 4); // expect
  else
    cudaMemset(d, 0, 4);
}
void forksFirst(float *d) {
  if (fork() == 0)
    cudaMemset(d, 0, 4);
}

struct Late {
  float *data = nullptr;
  ~Late() { cudaFree(data); } // expect
} late;

struct Tidy {
  float *data = nullptr;
  void release() {
    cudaFree(data);
    data = nullptr;
  }
  ~Tidy() { release(); }
} tidy;

int main() {
  cudaMalloc(&late.data, 4);
  cudaMalloc(&tidy.data, 4);
  tidy.release();
}
