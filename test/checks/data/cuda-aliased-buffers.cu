__global__ void restricted(const float *__restrict__ in, float *__restrict__ out) { out[threadIdx.x] = in[threadIdx.x + 1]; }
__global__ void plain(const float *in, float *out) { out[threadIdx.x] = in[threadIdx.x]; }
__global__ void product(const float *__restrict__ a, const float *__restrict__ b, float *out) { *out = *a * *b; }

constexpr auto within = cudaMemcpyDeviceToDevice;

void overlapping(float *d) { cudaMemcpy(d + 4, d, 5 * sizeof(float), within); } // expect
void adjacent(float *d) { cudaMemcpy(d + 4, d, 4 * sizeof(float), within); }
void shiftedByOne(float *d, int n) { cudaMemcpy(d, d + 1, n * sizeof(float), within); } // expect
void secondHalf(float *d, int n) { cudaMemcpy(d, d + n, n * sizeof(float), within); }

void restrictedInPlace(float *d) { restricted<<<1, 4>>>(d, d); } // expect
void restrictedApart(float *a, float *b) { restricted<<<1, 4>>>(a, b); }
void plainInPlace(float *d) { plain<<<1, 4>>>(d, d); }
void onlyRead(float *d, float *out) { product<<<1, 1>>>(d, d, out); }

__global__ void toChildren(const float *__restrict__ in, float *__restrict__ out, const int *child) {
  out[child[threadIdx.x]] = in[threadIdx.x];
}
__global__ void toItself(const float *__restrict__ in, float *__restrict__ out, const int *child) {
  out[threadIdx.x] = in[threadIdx.x] + child[threadIdx.x];
}
void writesOtherRows(float *tree, const int *child) { toChildren<<<1, 32>>>(tree, tree, child); }
void writesSameRows(float *tree, const int *child) { toItself<<<1, 32>>>(tree, tree, child); } // expect
