// Each function has a name that nothing declares.
__global__ void scale(float *values, float factor) { values[threadIdx.x] *= factor; }

void leaksBesideUnknownValue() {
  float *d;
  cudaMalloc(&d, 16); // expect: cuda-leak
  scale<<<1, 4>>>(d, UNKNOWN_FACTOR);
}
void leaksBesideUnknownCall(int count) {
  float *d;
  cudaMalloc(&d, 16); // expect: cuda-leak
  UNKNOWN_LOG(count);
}
void givesToUnknownCall() {
  float *d;
  cudaMalloc(&d, 16);
  UNKNOWN_RELEASE(d);
}
void launchesHostMemory() {
  float values[4] = {};
  scale<<<1, 4>>>(values, UNKNOWN_FACTOR); // expect: cuda-host-pointer-on-device
}
void launchesHostMemoryInUnknownShape() {
  float values[4] = {};
  scale<<<1, UNKNOWN_THREADS>>>(values, 2); // expect: cuda-host-pointer-on-device
}
float readsMemoryOfUnknownSize() {
  static float *d;
  cudaMalloc(&d, UNKNOWN_COUNT * sizeof(float));
  return d[0]; // expect: cuda-host-deref
}
void launchesDeviceMemory(float *d) { scale<<<1, 4>>>(d, UNKNOWN_FACTOR); }

void smooth(float *image, float *weights);
void lendsToUnseenFunction() {
  float *image, *weights;
  cudaMalloc(&image, 16);
  cudaMalloc(&weights, 16); // expect: cuda-leak
  smooth(image, weights);
  cudaFree(image);
}
void leavesAllToUnseenFunction() {
  float *image, *weights;
  cudaMalloc(&image, 16);
  cudaMalloc(&weights, 16);
  smooth(image, weights);
}

class Texture {
  float *texels_, *weights_;
  unknown::Owner owner_;

public:
  void init() {
    cudaMalloc(&texels_, 16);
    owner_.reset(texels_);
  }
  void weigh() { cudaMalloc(&weights_, 16); } // expect: cuda-leak
  ~Texture() {}
};

void freesTwiceAroundUnknownLibrary() {
  float *d;
  cudaMalloc(&d, 16);
  cudnnUnknownForward(d, 4);
  cudaFree(d);
  cudaFree(d); // expect: cuda-double-free
}
void mayBeRenewedByUnknownMacro(float *d) {
  cudaFree(d);
  UNKNOWN_RENEW(d);
  cudaFree(d);
}

#define CHECK(call)                                                                                \
  do {                                                                                             \
    const cudaError_t status = call;                                                               \
    if (status != cudaSuccess)                                                                     \
      throw unknown::format(#call, status);                                                        \
  } while (0)
#define RELEASE(pointer)                                                                           \
  do {                                                                                             \
    unknown::release(pointer);                                                                     \
  } while (0)
void freesWronglyInsideBrokenMacro(int count) {
  float *d;
  CHECK(cudaMalloc(&d, 16));
  if (count > 4) {
    throw unknown::format("too many for", d);
  }
  CHECK(cudaFreeHost(d)); // expect: cuda-mismatched-free
}
void releasesInsideBrokenMacro() {
  float *d;
  CHECK(cudaMalloc(&d, 16));
  RELEASE(d);
}

__global__ void shaped(float *values, dim3 shape) { values[threadIdx.x] = shape.x; }
void structBesideUnknownArgument() {
  const dim3 shape(4);
  shaped<<<1, 4>>>(UNKNOWN_BUFFER, shape);
}

constexpr int unknownThreads = UNKNOWN_THREADS;
constexpr int noThreads = 0;
void launchesUnknownBlock(float *d) { scale<<<1, dim3(unknownThreads)>>>(d, 1); }
void launchesEmptyBlock(float *d) {
  scale<<<1, dim3(noThreads)>>>(d, 1); // expect: cuda-launch-config
}

typedef UnknownPrecision real;
template <int Size>
__global__ void stagesInFixedArray(float *out) {
  __shared__ real tile[2][Size];
  tile[0][threadIdx.x] = 1;
  *out = tile[0][0];
}
__global__ void stagesInDynamicArray(float *out) {
  extern __shared__ float dynamicTile[];
  dynamicTile[threadIdx.x] = 1;
  *out = dynamicTile[0];
}
void launchesWithNoSharedMemory(float *d) {
  stagesInFixedArray<32><<<1, 32>>>(d);
  stagesInDynamicArray<<<1, 32>>>(d); // expect: cuda-launch-config
}

__device__ int vertexCount;
void fetchesIntoUnknown() { cudaMemcpyFromSymbol(&undeclaredCount, vertexCount, sizeof(int)); }

struct Scene {
  float *depths;
  UnknownColour *colours;
  float scale;
};
__global__ void rescale(Scene *scene) { scene->scale *= 2; }
__global__ void draw(Scene *scene) { scene->depths[0] = 1; }
void renders(Scene *scene) {
  rescale<<<1, 1>>>(scene);
  draw<<<1, 1>>>(scene);
}

__global__ void touch() {}
void threadsFromOptions() {
  int threads = 0;
  unknown::Options options;
  options.add()("threads", unknown::value<int>(&threads)->byDefault(64));
  touch<<<1, threads>>>();
}
void threadsFromSettings() {
  int threads = 0;
  auto settings = unknown::parse();
  for (auto &each : settings)
    threads = each.count;
  touch<<<1, threads>>>();
}
void threadsLeftAtZero() {
  int threads = 0, other = 0;
  unknown::Options options;
  options.add()("other", unknown::value<int>(&other)->byDefault(64));
  for (int round = 0; round < 2; ++round)
    touch<<<1, threads>>>(); // expect: cuda-launch-config
}

float namedOnlyInText() {
  float *d;
  cudaMalloc(&d, 4);
  UNKNOWN_LOG("d is allocated" /* d */);
  const float first = *d; // expect: cuda-host-deref
  cudaFree(d);
  return first;
}
struct Shape {
  int threads = 0;
};
Shape readShape() {
  Shape shape;
  auto settings = unknown::parse();
  for (auto &each : settings)
    shape.threads = each.count;
  return shape;
}
void threadsFromResult() { touch<<<1, readShape().threads>>>(); }

struct Column {
  ~Column();
};
void releasesAnObject(Column column) { cudaFree(column); }
