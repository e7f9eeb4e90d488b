static void reserve(float **d, int n) { cudaMalloc(d, n * n * sizeof(float)); } // expect
static void reserveWidely(float **d, int n) { cudaMalloc(d, sizeof(float) * n * n); }
static void reserveLittle(float **d, int n) { cudaMalloc(d, n * n * sizeof(float)); }

void run(float **d) {
  reserve(d, 70000);
  reserveWidely(d + 1, 70000);
  reserveLittle(d + 2, 7000);
}

void shifted(void **d, unsigned gigabytes = 0) {
  gigabytes = 5;
  cudaMalloc(d, gigabytes << 30); // expect
}

void hugeCapLosesToTheSize(size_t bytes) {
  int one = 1;
  const size_t capped = min(one << 31, bytes);
  void *buffer;
  cudaMalloc(&buffer, capped);
  cudaFree(buffer);
}
