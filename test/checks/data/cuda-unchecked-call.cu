#define CHECK(call) if ((call) != cudaSuccess) return

void dropped(float *d) { cudaMemset(d, 0, 4); } // expect
void droppedInBranch(float *d) {
  if (d != nullptr)
    cudaFree(d); // expect
}
void checked(float *d) { CHECK(cudaMemset(d, 0, 4)); }
cudaError_t returned(float *d) { return cudaMemset(d, 0, 4); }
void droppedOnPurpose(float *d) { (void)cudaMemset(d, 0, 4); }
void noStatus() { cudaGetErrorString(cudaSuccess); }
