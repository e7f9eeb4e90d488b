// Right: the host function only reads the finished download and queues the request; the main thread frees it later.
#include <mutex>
#include <vector>
struct Request { int *dev, *host, answer; };
static std::mutex lock;
static std::vector<Request *> retired;
__global__ void serve(int *v, int id) { *v = id * id; }
static void submit(cudaStream_t s, int id) {
  auto *r = new Request{};
  cudaMalloc(&r->dev, sizeof(int));
  cudaMallocHost(&r->host, sizeof(int));
  serve<<<1, 1, 0, s>>>(r->dev, id);
  cudaMemcpyAsync(r->host, r->dev, sizeof(int), cudaMemcpyDeviceToHost, s);
  cudaLaunchHostFunc(s, [](void *p) {
    auto *done = static_cast<Request *>(p);
    done->answer = *done->host;
    std::lock_guard<std::mutex> g(lock);
    retired.push_back(done);
  }, r);
}
int main() {
  cudaStream_t s;
  cudaStreamCreate(&s);
  for (int id = 1; id <= 3; ++id) submit(s, id);
  cudaStreamSynchronize(s);
  int sum = 0;
  for (Request *r : retired) { sum += r->answer; cudaFree(r->dev); cudaFreeHost(r->host); delete r; }
  cudaStreamDestroy(s);
  return sum != 14;
}
