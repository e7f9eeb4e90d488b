// What is known survives loops and branches, and what depends on a choice stays with that choice.
#include <cstdlib>
#include <typeinfo>

bool unseenFlag();

static float *device() {
  float *d;
  cudaMalloc(&d, 16);
  return d;
}

float afterLongLoop(float *h) {
  float *d = device();
  for (int i = 0; i < 100000; ++i)
    h[i] = i;
  return *d; // expect
}

float pingPong(int steps) {
  float *front = device(), *back = device();
  for (int step = 0; step < steps; ++step) {
    float *spare = front;
    front = back;
    back = spare;
  }
  return *front; // expect
}

float replacedInLoop(float *h, int steps) {
  float *p = device();
  for (int step = 0; step < steps; ++step)
    p = h;
  return *p;
}

float tableFilledInLoop(int n, int pick) {
  float **rows = (float **)malloc(n * sizeof(float *));
  for (int i = 0; i < n; ++i)
    rows[i] = device();
  return *rows[pick]; // expect
}

float sameCondition(int n, float *h) {
  float *p = n > 100 ? device() : h;
  return n <= 100 ? *p : 0;
}

float conditionForgotten(int n, float *h) {
  float *p = n > 100 ? device() : h;
  return *p; // expect
}

float conditionsThatMayAgree(bool onDevice, float *h) {
  float *p = onDevice ? device() : h;
  return unseenFlag() ? *p : 0;
}

static float either(const float *p, bool onHost) { return onHost ? *p : 0; }
float helperWithUnknownMode(bool onHost) { return either(device(), onHost); }

float bySwitch(int mode, float *h) {
  float *p = h;
  switch (mode) {
  case 1:
    p = device();
    break;
  case 2:
    return *p;
  }
  return mode == 1 ? 0 : *p;
}

float byGoto(bool failed) {
  float *d = device();
  if (failed)
    goto done;
  return 0;
done:
  return *d; // expect
}

float afterThrow(bool onDevice, float *h) {
  float *p = onDevice ? device() : h;
  if (onDevice)
    throw 1;
  return *p;
}

template <class T> float byTypeid() { return typeid(T) == typeid(double) ? *device() : 0; }
template float byTypeid<float>();

static float recursive(const float *p, int depth) { return depth == 0 ? 0 : recursive(p, depth - 1); }
float afterRecursion(int depth) {
  float *d = device();
  recursive(d, depth);
  return *d; // expect
}

static float fetchOrPeek(const float *p, bool verbose) {
  float value = 0;
  if (verbose) {
    cudaMemcpy(&value, p, sizeof value, cudaMemcpyDeviceToHost);
    value += *p; // expect
  }
  return value;
}
float helperThatKnowsItsMemory(bool verbose) { return fetchOrPeek(device(), verbose); }

static bool isReady() {
  if (unseenFlag())
    return true;
  return false;
}
float *early;
float afterHelperThatChose() {
  early = device();
  if (!isReady())
    exit(1);
  return *early; // expect
}

int keepGoing(int);
#define LOOP(i) for (int i = 0, last = 0, before = 0; keepGoing(before); before = last, last = i, i += n)
float afterDeepLoops(int n, float *host) {
  float *device;
  cudaMalloc(&device, 4);
  LOOP(a) LOOP(b) LOOP(c) LOOP(d) LOOP(e) LOOP(f) LOOP(g) LOOP(h) host[a] += host[h];
  const float right = host[0];
  return right + device[0]; // expect
}

static bool hasGpu, hasLooked;
static bool findsGpu() {
  if (!hasLooked) {
    int count = 0;
    cudaGetDeviceCount(&count);
    hasGpu = false;
    if (count > 0)
      hasGpu = true;
    hasLooked = true;
  }
  return hasGpu;
}
void forgetsGpu() { hasLooked = false; }
static float fetch(const float *p) {
  float value;
  if (findsGpu())
    cudaMemcpy(&value, p, sizeof value, cudaMemcpyDeviceToHost);
  else
    value = *p;
  return value;
}
float fallsBackToTheHost() { return fetch(device()); }

float copiesUnlessEmpty(int count) {
  float *values = device();
  if (count > 0)
    values = static_cast<float *>(calloc(count, sizeof(float)));
  return *values;
}

float jumpsIntoALoop(int count, int kind) {
  float *values = device(), *other = kind == 1 ? device() : kind == 2 ? values : device();
  for (int i = 0; i < count; ++i)
    cudaMemset(other, 0, 16);
  if (kind != 1)
    goto middle;
  while (unseenFlag()) {
    --count;
  middle:
    ++kind;
  }
  return *values; // expect
}
