// Right: the context is made once, stays reachable, and is never destroyed, so no CUDA call runs after main.
#include <mutex>
class Context {
  Context() { cudaStreamCreate(&stream); cudaMalloc(&counter, sizeof(int)); cudaMemsetAsync(counter, 0, sizeof(int), stream); }
public:
  cudaStream_t stream;
  int *counter;
  ~Context() { cudaFree(counter); cudaStreamDestroy(stream); }
  static Context &get() {
    static std::once_flag once;
    static Context *self;
    std::call_once(once, [] { self = new Context; });
    return *self;
  }
};
__global__ void inc(int *c) { atomicAdd(c, 1); }
static void step() { inc<<<1, 8, 0, Context::get().stream>>>(Context::get().counter); }
int main() {
  step();
  step();
  int n = 0;
  cudaMemcpyAsync(&n, Context::get().counter, sizeof n, cudaMemcpyDeviceToHost, Context::get().stream);
  cudaStreamSynchronize(Context::get().stream);
  return n != 16;
}
