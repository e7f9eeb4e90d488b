// Binds network buffers by name; the output is looked up under a key that was never registered, which yields null.
#include <map>
#include <string>
__global__ void infer(const float *in, float *out) { out[threadIdx.x] = in[threadIdx.x] + 1; }
class Session {
  std::map<std::string, float *> io_;
public:
  Session() {
    cudaMalloc(&io_["input"], 10 * sizeof(float));
    cudaMalloc(&io_["logits"], 10 * sizeof(float));
  }
  ~Session() { for (auto &[name, p] : io_) cudaFree(p); }
  float run() {
    float top = 0;
    cudaMemset(io_["input"], 0, 10 * sizeof(float));
    infer<<<1, 10>>>(io_["input"], io_["logits"]);
#ifdef FIXED
    float *result = io_["logits"];
#else
    float *result = io_["output"]; // expect: cuda-unallocated
#endif
    cudaMemcpy(&top, result, sizeof top, cudaMemcpyDeviceToHost); // expect: cuda-unallocated
    return top;
  }
};
int main() {
  Session s;
  return s.run() != 1.f;
}
