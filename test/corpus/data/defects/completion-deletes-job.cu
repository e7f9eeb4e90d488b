// A stream's host function deletes the finished job, whose destructor calls cudaFree inside the callback.
#include <atomic>
struct Job {
  int *scratch = nullptr;
  static inline std::atomic<int> finished{0}, failures{0};
  Job() { cudaMalloc(&scratch, 64 * sizeof(int)); }
  ~Job() { failures += cudaFree(scratch) != cudaSuccess; } // expect: cuda-call-context
  static void CUDART_CB onDone(void *self) {
    ++finished;
#ifndef FIXED
    delete static_cast<Job *>(self); // expect: cuda-call-context
#endif
  }
};
__global__ void work(int *s) { s[threadIdx.x] = threadIdx.x; }
int main() {
  cudaStream_t s;
  cudaStreamCreate(&s);
  Job *job = new Job;
  work<<<1, 64, 0, s>>>(job->scratch);
  cudaLaunchHostFunc(s, &Job::onDone, job); // expect: cuda-call-context
  cudaStreamSynchronize(s);
#ifdef FIXED
  delete job;
#endif
  cudaStreamDestroy(s);
  return Job::finished != 1 || Job::failures != 0;
}
