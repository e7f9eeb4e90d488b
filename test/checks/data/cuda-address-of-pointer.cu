#include <vector>

struct Holder {
  float *values;
  int count;
};

__global__ void fill(float *values) { values[threadIdx.x] = 1; }
__global__ void store(float **slot) { *slot = nullptr; }

void intoPointer(double *total, const double *d) {
  cudaMemcpy(&total, d, sizeof(double), cudaMemcpyDeviceToHost); // expect
}
double intoNumber(const double *d) {
  double total;
  cudaMemcpy(&total, d, sizeof(double), cudaMemcpyDeviceToHost);
  return total;
}
double *pointerIsPayload(double **table) {
  double *row;
  cudaMemcpy(&row, table, sizeof(double *), cudaMemcpyDeviceToHost);
  return row;
}

void fromPointer(void *d, char *text, int n) {
  cudaMemcpy(d, &text, n, cudaMemcpyHostToDevice); // expect
}
void fromArray(void *d) {
  char text[16] = {};
  cudaMemcpy(d, &text, sizeof text, cudaMemcpyHostToDevice);
}

void intoMember(Holder *holder, const float *h) {
  cudaMemcpy(&holder->values, h, holder->count * sizeof(float), cudaMemcpyHostToDevice); // expect
}
void patchesMember(Holder *onDevice, float *values) {
  cudaMemcpy(&onDevice->values, &values, sizeof values, cudaMemcpyHostToDevice);
}

void clearsPointer(int *d) { cudaMemset(&d, 0, sizeof(int)); } // expect
void clearsElement(int *d) { cudaMemset(&d[1], 0, sizeof(int)); }

void fromVector(float *d, std::vector<float> &v) {
  cudaMemcpy(d, &v, v.size() * sizeof(float), cudaMemcpyHostToDevice); // expect
}
void fromElements(float *d, std::vector<float> &v) {
  cudaMemcpy(d, &v[0], v.size() * sizeof(float), cudaMemcpyHostToDevice);
}

void launchesWithAddress(float *d) { fill<<<1, 4>>>((float *)&d); } // expect
void launchesWithSlot(Holder *onDevice) { store<<<1, 1>>>(&onDevice->values); }
void launchesByArray(float *d) {
  void *arguments[] = {&d};
  cudaLaunchKernel((void *)fill, 1, 4, arguments);
}

struct Untyped {
  void *first, *second;
};
void fromUntypedMember(void *d, Untyped *u, int n) {
  cudaMemcpy(d, &u->first, n * sizeof(Holder), cudaMemcpyHostToDevice); // expect
}
void fromRunOfMembers(void *d, Untyped *u) {
  cudaMemcpy(d, &u->first, sizeof(Untyped), cudaMemcpyHostToDevice);
}

static void upload(void *d, const void *h, int n) {
  cudaMemcpy(d, h, n * sizeof(float), cudaMemcpyHostToDevice);
}
void firstCaller(float *d, float *h, int n) { upload(d, &h, n); } // expect
void secondCaller(float *d, float *h, int n) { upload(&d, h, n); } // expect
void rightCaller(float *d, float *h, int n) { upload(d, h, n); }

struct Arena {
  void *base;
  size_t used;
};
void clearsMember(Arena *arena, size_t bytes) { cudaMemset(&arena->base, 0, bytes); } // expect
void clearsMembers(Arena *arena) { cudaMemset(&arena->base, 0, sizeof *arena); }
size_t tailBytes();
void clearsTail(Arena *arena) { cudaMemset(&arena->base, 0, tailBytes()); }
