__constant__ float gain;
__device__ float table[4];
float hostCopy;

__global__ void fill(float *values) { values[threadIdx.x] = 0; }

void byAddress(float v) { cudaMemcpyToSymbol(&gain, &v, sizeof v); } // expect
void byName(float v) { cudaMemcpyToSymbol("gain", &v, sizeof v); } // expect
void notASymbol(float v) { cudaMemcpyToSymbol(hostCopy, &v, sizeof v); } // expect
void itself(float v) { cudaMemcpyToSymbol(gain, &v, sizeof v); }
void untypedAddress(float v) { cudaMemcpyToSymbol((const void *)&gain, &v, sizeof v); }

void asPointer() { cudaMemset(table, 0, sizeof table); } // expect
void asArgument() { fill<<<1, 4>>>(table); } // expect
void resolved() {
  float *address;
  cudaGetSymbolAddress((void **)&address, table);
  cudaMemset(address, 0, sizeof table);
  fill<<<1, 3>>>(address + 1);
}

__constant__ float weights[4];
__global__ void readsByName(const float *mask, float *out) { *out = weights[0]; }
__global__ void readsByParameter(const float *mask, float *out) { *out = mask[0]; }
void passesUnusedSymbol(float *out) { readsByName<<<1, 1>>>(weights, out); }
void passesUsedSymbol(float *out) { readsByParameter<<<1, 1>>>(weights, out); } // expect
