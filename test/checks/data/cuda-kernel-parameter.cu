struct Settings {
  float gain;
};
struct Shape {
  __host__ __device__ virtual float area() const { return 0; }
};

__global__ void byReference(const Settings &settings, float *out) { *out = settings.gain; }
__global__ void byValue(Settings settings, float *out) { *out = settings.gain; }
__device__ float areaOf(const Shape &shape) { return shape.area(); }
__global__ void measures(Shape shape, float *out) { *out = areaOf(shape); }
__global__ void ignores(Shape, float *out) { *out = 0; }

void hostReference(Settings settings, float *out) {
  const Settings copy = settings;
  byReference<<<1, 1>>>(copy, out); // expect
}
void hostValue(float *out) { byValue<<<1, 1>>>(Settings{2}, out); }
void managedReference(float *out) {
  Settings *settings;
  cudaMallocManaged(&settings, sizeof(Settings));
  byReference<<<1, 1>>>(*settings, out);
}
void virtualCall(float *out) { measures<<<1, 1>>>(Shape(), out); } // expect
void noVirtualCall(float *out) { ignores<<<1, 1>>>(Shape(), out); }
