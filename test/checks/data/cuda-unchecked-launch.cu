__global__ void work() {}
static bool succeeded() { return cudaGetLastError() == cudaSuccess; }

void unchecked() { work<<<1, 1>>>(); } // expect
void answerDropped() {
  work<<<1, 1>>>(); // expect
  cudaGetLastError();
}
cudaError_t checked() {
  work<<<1, 1>>>();
  return cudaPeekAtLastError();
}
bool checkedByHelper() {
  work<<<1, 1>>>();
  return succeeded();
}
