// A recursive call is not followed to its end, so it loses what it can reach.
void replace(float **slot, float *to, int n) {
  if (n > 0)
    replace(slot, to, n - 1);
  else
    *slot = to;
}
float written(float *host) {
  float *d;
  cudaMalloc(&d, 16);
  replace(&d, host, 100);
  return *d;
}
float notGiven(float *host) {
  float *d, *other;
  cudaMalloc(&d, 16);
  replace(&other, host, 100);
  return *d; // expect
}

float *current;
float *spare;
void setCurrent(float *to, int n) {
  if (n > 0)
    setCurrent(to, n - 1);
  else
    current = to;
}
float touchedGlobal(float *host) {
  cudaMalloc(&current, 16);
  setCurrent(host, 100);
  return *current;
}
float otherGlobal(float *host) {
  cudaMalloc(&spare, 16);
  setCurrent(host, 100);
  return *spare; // expect
}

bool holds(float **slot, int n) { return n > 0 ? holds(slot, n - 1) : *slot != nullptr; }
float onlyReadByRecursion() {
  float *data;
  cudaMalloc(&data, 16);
  holds(&data, 100);
  return *data; // expect
}

// Only an inner call writes to `second`, which is why one round is not enough.
void swapAndSet(float **first, float **second, float *value, int n) {
  if (n > 0)
    swapAndSet(second, first, value, n - 1);
  else
    *first = value;
}
float setByInnerCall(float *host) {
  float *data, *other;
  cudaMalloc(&data, 16);
  swapAndSet(&other, &data, host, 101);
  return *data;
}
