// Finds each lot's best bid and bidder with two arrays carved from dynamic shared memory; cudaLaunchKernel reserves only the first.
#include <cstdio>

__global__ void bestBid(const float* bids, int* winner) {
  extern __shared__ float price[];
  int* who = reinterpret_cast<int*>(price + blockDim.x);  // expect: cuda-kernel-overflow
  const unsigned t = threadIdx.x;
  price[t] = bids[blockIdx.x * blockDim.x + t];
  who[t] = t;  // expect: cuda-kernel-overflow
  __syncthreads();
  for (unsigned s = blockDim.x / 2; s > 0; s >>= 1) {
    if (t < s && price[t + s] > price[t]) {
      price[t] = price[t + s];
      who[t] = who[t + s];  // expect: cuda-kernel-overflow
    }
    __syncthreads();
  }
  if (t == 0) winner[blockIdx.x] = who[0];  // expect: cuda-kernel-overflow
}

int main() {
  const int lots = 40, bidders = 512;
  float* bids;
  int* winner;
  if (cudaMallocManaged(&bids, lots * bidders * sizeof(float)) || cudaMallocManaged(&winner, lots * sizeof(int))) return 2;
  for (int l = 0; l < lots; ++l)
    for (int b = 0; b < bidders; ++b) bids[l * bidders + b] = b == l * 11 ? 900.f : float(b % 50);
#ifdef FIXED
  const size_t shared = bidders * (sizeof(float) + sizeof(int));
#else
  const size_t shared = bidders * sizeof(float);  // expect: cuda-kernel-overflow
#endif
  void* args[] = {&bids, &winner};
  cudaLaunchKernel((const void*)bestBid, dim3(lots), dim3(bidders), args, shared, nullptr);  // expect: cuda-kernel-overflow
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (int l = 0; l < lots; ++l) bad += winner[l] != l * 11;
  cudaFree(bids);
  cudaFree(winner);
  printf("%d lots wrong\n", bad);
  return bad != 0;
}
