__global__ void idle() {}
__global__ void staged(int *out) {
  extern __shared__ int tile[];
  tile[threadIdx.x] = 1;
  __syncthreads();
  *out = tile[0];
}

void largestBlock() { idle<<<1, dim3(32, 32)>>>(); }
void tooLargeBlock() { idle<<<1, dim3(32, 33)>>>(); } // expect
void tooDeepBlock() { idle<<<1, dim3(1, 1, 65)>>>(); } // expect
void longGrid() { idle<<<70000, 1>>>(); }
void tallGrid() { idle<<<dim3(1, 70000), 1>>>(); } // expect
void roundedDown() { idle<<<100 / 256, 256>>>(); } // expect
void roundedUp() { idle<<<(100 + 255) / 256, 256>>>(); }
void unknownSize(int n) { idle<<<n / 256, n>>>(); }
void knownToBeLarge(int n) {
  if (n > 2000)
    idle<<<1, n>>>(); // expect
}

void withoutShared(int *out) { staged<<<1, 64>>>(out); } // expect
void sharedInElements(int *out) { staged<<<1, 64, 64>>>(out); } // expect
void sharedInBytes(int *out) { staged<<<1, 64, 64 * sizeof(int)>>>(out); }
void mostShared(int *out) { staged<<<1, 64, 49152>>>(out); }
void tooMuchShared(int *out) { staged<<<1, 64, 49153>>>(out); } // expect

__global__ void shaped() {}
int depthFromTable();
void depthIsUnknown() {
  const int depth = depthFromTable();
  if (2 * depth == 256)
    shaped<<<1, dim3(2, 1, depth)>>>();
}
void depthIsGiven(int depth) {
  if (2 * depth == 256)
    shaped<<<1, dim3(2, 1, depth)>>>(); // expect
}

void consume(int);
void afterALoopOverTheSameSize(int layers) {
  for (int layer = 0; layer < layers; ++layer)
    consume(layer);
  shaped<<<dim3(1, layers - 2), 1>>>();
}

__global__ void __launch_bounds__(256) bounded() {}
void withinItsBounds() { bounded<<<1, dim3(16, 16)>>>(); }
void beyondItsBounds() { bounded<<<1, dim3(16, 17)>>>(); } // expect

__global__ void __cluster_dims__(2, 1, 1) paired() {}
void wholeClusters() { paired<<<8, 1>>>(); }
void halfACluster() { paired<<<7, 1>>>(); } // expect

__global__ void keepsTable(int *out) {
  __shared__ int table[8192];
  table[threadIdx.x] = 1;
  *out = table[0];
}
void sharedFitsBeside(int *out) { keepsTable<<<1, 32, 16384>>>(out); }
void sharedDoesNotFitBeside(int *out) { keepsTable<<<1, 32, 16385>>>(out); } // expect

void scaledOnRequest(int rows, char suffix) {
  if (rows < 1 || rows > 8)
    return;
  if (suffix == 'M')
    rows *= 1 << 20;
  shaped<<<dim3(1, rows), 1>>>();
}

void roundsNothingUp() {
  int count = 0;
  idle<<<(count + 255) / 256, 256>>>();
}
void roundsDownToNothing() {
  int count = 255;
  idle<<<count / 256, 256>>>(); // expect
}
