// A future copies a loss value on the transfer stream, but get() waits on the compute stream.
#include <cstdio>
struct Queues { cudaStream_t compute, transfer; };
class LossFuture {
  const Queues &q_;
  float *slot_;
public:
  LossFuture(const Queues &q, const float *loss) : q_(q) {
    cudaMallocHost(&slot_, sizeof(float));
    *slot_ = 0;
    cudaMemcpyAsync(slot_, loss, sizeof(float), cudaMemcpyDeviceToHost, q_.transfer);
  }
  ~LossFuture() { cudaFreeHost(slot_); }
  float get() const {
#ifdef FIXED
    cudaStreamSynchronize(q_.transfer);
#else
    cudaStreamSynchronize(q_.compute); // expect: cuda-missing-sync
#endif
    return *slot_; // expect: cuda-missing-sync
  }
};
__global__ void evaluate(float *loss) { *loss = 0.25f; }
int main() {
  Queues q;
  cudaStreamCreateWithFlags(&q.compute, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&q.transfer, cudaStreamNonBlocking);
  float *loss;
  cudaMalloc(&loss, sizeof(float));
  evaluate<<<1, 1, 0, q.compute>>>(loss);
  cudaStreamSynchronize(q.compute);
  const float got = LossFuture(q, loss).get(); // expect: cuda-missing-sync
  cudaFree(loss);
  cudaStreamDestroy(q.compute);
  cudaStreamDestroy(q.transfer);
  return got != 0.25f;
}
