bool secondFails(float **kept) {
  float *d;
  if (cudaMalloc(&d, 16) != cudaSuccess) // expect
    return false;
  if (cudaMalloc(kept, 16) != cudaSuccess)
    return false;
  cudaFree(d);
  return true;
}

bool cleansUp(float **kept) {
  float *d;
  if (cudaMalloc(&d, 16) != cudaSuccess)
    return false;
  const bool done = cudaMalloc(kept, 16) == cudaSuccess;
  cudaFree(d);
  return done;
}
